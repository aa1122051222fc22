topics:
  en: Vectorising a C loop, remainders, masks
  zh-Hans: C 循环的向量化、余数处理、掩码
  zh-Hant: C 迴圈的向量化、餘數處理、遮罩
stops:
  - title:
      en: Lanes cannot branch
      zh-Hans: 通道不能分支
      zh-Hant: 通道不能分支
    predict:
      en: A loop sums only the values over 50, four at a time. How can it skip some lanes and not others?
      zh-Hans: 循环每次处理四个数，只累加大于 50 的。怎样才能跳过一部分通道而保留其余的？
      zh-Hant: 迴圈每次處理四個數，只累加大於 50 的。怎樣才能跳過一部分通道而保留其餘的？
    link: "#/intrinsics?example=mask&step=11"
    results:
      stdout: |-
        packed 9421
        scalar 9421
      speedup: 3.23
    why:
      en: It skips none. A comparison fills each lane with ones or zeros, and an AND turns unwanted values into 0. The sum is the scalar loop’s, with a speedup of {speedup}.
      zh-Hans: 一个也不跳过。比较指令把每个通道置为全 1 或全 0，再用与运算把不要的值变成 0。总和与标量循环相同，加速比为 {speedup}。
      zh-Hant: 一個也不跳過。比較指令把每個通道設為全 1 或全 0，再用 AND 把不要的值變成 0。總和與純量迴圈相同，加速比為 {speedup}。

  - title:
      en: What is left over
      zh-Hans: 剩下的元素
      zh-Hant: 剩下的元素
    predict:
      en: Two arrays of 103 floats are added four at a time. Is the speedup 4?
      zh-Hans: 两个各有 103 个浮点数的数组，每次加四个。加速比是 4 吗？
      zh-Hant: 兩個各有 103 個浮點數的陣列，每次加四個。加速比是 4 嗎？
    link: "#/intrinsics?example=add&step=13&tab=working"
    results:
      speedup: 3.11
      functions.name=add_packed.scalar: 100
      functions.name=add_packed.vector: 100
    why:
      en: It is {speedup}. The last three elements need a scalar loop, and counting and testing are still scalar. That leaves {functions.name=add_packed.scalar} scalar operations beside the {functions.name=add_packed.vector} vector ones.
      zh-Hans: 是 {speedup}。最后三个元素要用标量循环，计数和判断也仍是标量运算。所以除了 {functions.name=add_packed.vector} 次向量运算，还有 {functions.name=add_packed.scalar} 次标量运算。
      zh-Hant: 是 {speedup}。最後三個元素要用純量迴圈，計數和判斷也仍是純量運算。所以除了 {functions.name=add_packed.vector} 次向量運算，還有 {functions.name=add_packed.scalar} 次純量運算。

  - title:
      en: More than the lanes
      zh-Hans: 超过通道数
      zh-Hant: 超過通道數
    predict:
      en: A dot product uses 8 lanes and a fused multiply-add. Can its speedup be more than 8?
      zh-Hans: 点积使用 8 个通道和融合乘加。加速比能超过 8 吗？
      zh-Hant: 內積使用 8 個通道和融合乘加。加速比能超過 8 嗎？
    link: "#/intrinsics?example=dot&step=13"
    results:
      speedup: 9.12
    why:
      en: Yes, {speedup}, as a ratio of operations. One intrinsic does both the multiply and the add. Each lane keeps a sum of its own, and they are combined only once, at the end.
      zh-Hans: 能，按运算次数之比是 {speedup}。一个内建函数同时完成乘和加；各通道各自累加，只在最后合并一次。
      zh-Hant: 能，依運算次數的比值是 {speedup}。一個內建函式同時完成乘和加；各通道各自累加，只在最後合併一次。
terms:
  - term:
      en: intrinsic
      zh-Hans: 内建函数
      zh-Hant: 內建函式
    meaning:
      en: A C function that the compiler turns directly into a machine instruction.
      zh-Hans: 由编译器直接变成机器指令的 C 函数。
      zh-Hant: 由編譯器直接轉成機器指令的 C 函式。
  - term:
      en: vectorisation
      zh-Hans: 向量化
      zh-Hant: 向量化
    aliases: [vectorising a loop]
    meaning:
      en: Rewriting a loop so that one instruction handles several elements.
      zh-Hans: 改写循环，使一条指令处理多个元素。
      zh-Hant: 改寫迴圈，讓一道指令處理多個元素。
  - term:
      en: fused multiply-add
      zh-Hans: 融合乘加
      zh-Hant: 融合乘加
    meaning:
      en: a × b + c in one instruction, rounded once.
      zh-Hans: 用一条指令计算 a × b + c，只舍入一次。
      zh-Hant: 用一道指令計算 a × b + c，只捨入一次。
  - term:
      en: remainder loop
      zh-Hans: 余数处理
      zh-Hant: 餘數處理
    aliases: [remainder, tail]
    meaning:
      en: The code for the last few elements, which do not fill a whole vector.
      zh-Hans: 处理最后几个凑不满一个向量的元素的代码。
      zh-Hant: 處理最後幾個湊不滿一個向量的元素的程式碼。
