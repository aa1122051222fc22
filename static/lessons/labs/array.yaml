topics:
  en: SIMD with distributed memory, masks, recursive doubling
  zh-Hans: 分布式存储的 SIMD、屏蔽、递归倍增
  zh-Hant: 分散式記憶體的 SIMD、遮罩、遞迴倍增
stops:
  - title:
      en: One instruction, two branches
      zh-Hans: 一条指令流，两个分支
      zh-Hant: 一條指令流，兩個分支
    predict:
      en: All 64 PEs obey one instruction. Half hold even values and half odd. Can they all stay busy through an if and its else?
      zh-Hans: 64 个 PE 执行同一条指令，其中一半的值是偶数，一半是奇数。执行 if 和 else 时，它们能一直都忙吗？
      zh-Hant: 64 個 PE 執行同一道指令，其中一半的值是偶數，一半是奇數。執行 if 和 else 時，它們能一直都在忙嗎？
    link: "#/array?example=if-else&step=4"
    results:
      utilisation: 72.6%
    why:
      en: No. The control unit issues both branches in turn, and a mask stops the PEs that each does not concern. Over the whole run they work {utilisation} of the time.
      zh-Hans: 不能。控制部件依次发出两个分支，并屏蔽与该分支无关的 PE。整个运行中，PE 的利用率是 {utilisation}。
      zh-Hant: 不能。控制單元依序發出兩個分支，並遮罩與該分支無關的 PE。整個執行過程中，PE 的使用率是 {utilisation}。

  - title:
      en: Summing by doubling
      zh-Hans: 用倍增法求和
      zh-Hant: 用倍增法求和
    predict:
      en: Each PE holds one of 64 values, and adds what lies 1, 2, 4, … places before it. How many additions does the array issue, and how many hops?
      zh-Hans: 64 个 PE 各有一个值，依次加上前方距离为 1、2、4…… 处的值。阵列要发出几次加法？数据要走几跳？
      zh-Hant: 64 個 PE 各有一個值，依序加上前方距離 1、2、4…… 處的值。陣列要發出幾次加法？資料要走幾跳？
    link: "#/array?example=prefix-sum&step=43"
    results:
      adds: 6
      hops: 14
    why:
      en: "{adds} additions, since each doubles the span that is summed. Routes of 8, 16 and 32 use the ± 8 links, so the hops are 1 + 2 + 4 + 1 + 2 + 4 = {hops}."
      zh-Hans: "{adds} 次加法，因为每次都使求和范围加倍。距离 8、16、32 的传送走 ± 8 的链路，所以跳数是 1 + 2 + 4 + 1 + 2 + 4 = {hops}。"
      zh-Hant: "{adds} 次加法，因為每次都讓加總的範圍加倍。距離 8、16、32 的傳送走 ± 8 的鏈路，所以跳數是 1 + 2 + 4 + 1 + 2 + 4 = {hops}。"

  - title:
      en: A matrix product
      zh-Hans: 矩阵乘法
      zh-Hant: 矩陣乘法
    predict:
      en: One PE needs 512 multiplications for an 8 × 8 product. How many do 8 PEs issue, if each keeps a column? Must they route?
      zh-Hans: 一个 PE 计算 8 × 8 矩阵乘法要做 512 次乘法。8 个 PE 各存一列，要发出几次乘法？需要寻径吗？
      zh-Hant: 一個 PE 計算 8 × 8 矩陣乘法要做 512 次乘法。8 個 PE 各存一行，要發出幾次乘法？需要路由嗎？
    link: "#/array?example=matmul-8&step=12&tab=time"
    results:
      multiplies: 64
      hops: 0
      speedup: 7.99
    why:
      en: "{multiplies} multiplications and {hops} hops. The control unit broadcasts each element of A, and a PE already has everything else that its column needs. The speedup is {speedup}."
      zh-Hans: "{multiplies} 次乘法，{hops} 跳。控制部件把 A 的每个元素广播出去，其余所需的数据都已在各 PE 中。加速比为 {speedup}。"
      zh-Hant: "{multiplies} 次乘法，{hops} 跳。控制單元把 A 的每個元素廣播出去，其餘所需的資料都已在各 PE 中。加速比為 {speedup}。"
terms:
  - term:
      en: SIMD
      zh-Hans: 单指令流多数据流
      zh-Hant: 單指令多資料
    meaning:
      en: One stream of instructions that acts on many data items at once.
      zh-Hans: 一条指令流同时作用于多个数据。
      zh-Hant: 一條指令流同時作用於多筆資料。
  - term:
      en: processing element (PE)
      zh-Hans: 处理单元
      zh-Hant: 處理單元
    meaning:
      en: One of an array’s arithmetic units, with its own registers.
      zh-Hans: 阵列中的一个运算部件，有自己的寄存器。
      zh-Hant: 陣列中的一個運算單元，有自己的暫存器。
  - term:
      en: control unit
      zh-Hans: 控制部件
      zh-Hant: 控制單元
    meaning:
      en: The part that decodes each instruction and sends it to all the PEs.
      zh-Hans: 对指令译码并把它发给所有 PE 的部件。
      zh-Hant: 將指令解碼並送給所有 PE 的單元。
  - term:
      en: mask
      zh-Hans: 屏蔽、掩码
      zh-Hant: 遮罩
    meaning:
      en: A bit for each PE or lane that says whether it takes part.
      zh-Hans: 每个 PE 或通道一位，表示它是否参加运算。
      zh-Hant: 每個 PE 或通道一個位元，表示它是否參與運算。
  - term:
      en: prefix sum
      zh-Hans: 前缀和
      zh-Hant: 前綴和
    aliases: [scan, 扫描]
    meaning:
      en: For each place in a list, the sum of the values up to it.
      zh-Hans: 序列中从开头到每个位置的累加和。
      zh-Hant: 序列中從開頭到每個位置的累加和。
  - term:
      en: array processor
      zh-Hans: 阵列处理机
      zh-Hant: 陣列處理器
    aliases: [并行处理机, Illiac IV]
    meaning:
      en: A machine in which one control unit drives many processing elements in step, as in Illiac IV.
      zh-Hans: 由一个控制部件驱动许多处理单元同步工作的机器，如 Illiac IV。
      zh-Hant: 由一個控制單元驅動許多處理單元同步工作的機器，如 Illiac IV。
  - term:
      en: distributed memory
      zh-Hans: 分布式存储
      zh-Hant: 分散式記憶體
    aliases: [分布式存储器]
    meaning:
      en: Memory of which each processor has its own part. Other processors’ data must come over the network.
      zh-Hans: 每个处理器各有一份的存储器，其他处理器的数据必须经网络传来。
      zh-Hant: 每個處理器各有一份的記憶體，其他處理器的資料必須經網路傳來。
