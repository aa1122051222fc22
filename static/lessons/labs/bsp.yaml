topics:
  en: SIMD with shared memory, prime numbers of modules
  zh-Hans: 共享存储的 SIMD、质数存储系统
  zh-Hant: 共享記憶體的 SIMD、質數個記憶體模組
stops:
  - title:
      en: Sixteen modules
      zh-Hans: 十六个模块
      zh-Hant: 十六個模組
    predict:
      en: A 16 × 16 matrix is stored column by column in 16 modules. Where are the elements of one row?
      zh-Hans: 16 × 16 的矩阵按列存放在 16 个存储模块中。同一行的元素在哪里？
      zh-Hant: 16 × 16 的矩陣逐行（column）存放在 16 個記憶體模組中。同一列（row）的元素在哪裡？
    link: "#/bsp?example=sixteen&step=10&hide=working"
    results:
      conflict_cycles: 60
      cycles: 90
    why:
      en: All in one module, because their addresses are 16 apart. It hands them out one at a time, and reading four rows loses {conflict_cycles} of the run’s {cycles} clocks.
      zh-Hans: 全在同一个模块里，因为它们的地址相隔 16。该模块只能逐个送出，读四行共用 {cycles} 拍，其中 {conflict_cycles} 拍耗在冲突上。
      zh-Hant: 全在同一個模組裡，因為它們的位址相隔 16。該模組只能逐一送出，讀四列共用 {cycles} 個週期，其中 {conflict_cycles} 個耗在衝突上。

  - title:
      en: One more
      zh-Hans: 再加一个
      zh-Hant: 再加一個
    predict:
      en: The real BSP has 17 modules. How much can one more help the same program?
      zh-Hans: 真实的 BSP 有 17 个模块。只多一个，对同一个程序能有多大帮助？
      zh-Hant: 真正的 BSP 有 17 個模組。只多一個，對同一個程式能有多大幫助？
    link: "#/bsp?example=sixteen&modules=17&step=3&hide=working"
    results:
      cycles: 30
      conflict_cycles: 0
    why:
      en: The run takes {cycles} clocks, with {conflict_cycles} lost. 17 is prime, so a stride of 16 visits every module before it returns. The crossbar puts the words back in order.
      zh-Hans: 只需 {cycles} 拍，冲突为 {conflict_cycles} 拍。17 是质数，步长 16 会走遍所有模块才回到起点，再由交叉开关把各个字排回原序。
      zh-Hant: 只需 {cycles} 個週期，衝突為 {conflict_cycles}。17 是質數，步幅 16 會走遍所有模組才回到起點，再由縱橫式交換器把字組排回原順序。

  - title:
      en: Peak speed
      zh-Hans: 峰值速度
      zh-Hant: 尖峰速度
    predict:
      en: Sixteen arithmetic elements each finish an operation in two clocks of 160 ns. What rate does a long Z = A × B + C reach?
      zh-Hans: 16 个运算单元，每个用两拍（每拍 160 ns）完成一次运算。长向量的 Z = A × B + C 能达到多高的速度？
      zh-Hant: 16 個運算單元，每個用兩個週期（各 160 ns）完成一次運算。長向量的 Z = A × B + C 能達到多高的速度？
    link: "#/bsp?example=peak&step=40&tab=time"
    results:
      mflops: 49.98
    why:
      en: "{mflops} MFLOPS, almost the limit of 16 operations in 320 ns. Three fetches and a store take as long as the multiply and the add, so the stages overlap without a gap."
      zh-Hans: "{mflops} MFLOPS，接近每 320 ns 做 16 次运算的上限。三次读加一次写，正好与一乘一加同样长，各级重叠得没有空隙。"
      zh-Hant: "{mflops} MFLOPS，接近每 320 ns 做 16 次運算的上限。三次讀取加一次寫入，剛好和一乘一加一樣久，各級重疊得沒有空隙。"
terms:
  - term:
      en: alignment network
      zh-Hans: 对准网络
      zh-Hant: 對準網路
    meaning:
      en: Switches that take each word from its memory module to the unit that needs it.
      zh-Hans: 把各存储模块的字送到对应运算单元的开关网络。
      zh-Hant: 把各記憶體模組的字組送到對應運算單元的交換網路。
  - term:
      en: prime memory system
      zh-Hans: 质数存储系统
      zh-Hant: 質數記憶體系統
    aliases: [prime number of modules, 質數個記憶體模組, 素数存储系统]
    meaning:
      en: Memory with a prime number of modules, so that few strides conflict.
      zh-Hans: 模块数为质数的存储器，只有极少数步长会冲突。
      zh-Hant: 模組數為質數的記憶體，只有極少數步幅會衝突。
  - term:
      en: MFLOPS
      zh-Hans: 每秒百万次浮点运算
      zh-Hant: 每秒百萬次浮點運算
    meaning:
      en: A rate of a million floating-point operations a second.
      zh-Hans: 浮点运算速度的单位。
      zh-Hant: 浮點運算速度的單位。
