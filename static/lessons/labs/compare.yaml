topics:
  en: Flynn’s classes, overheads, the size at which parallelism pays
  zh-Hans: Flynn 分类、并行开销、多大规模才值得并行
  zh-Hant: Flynn 分類、平行負擔、多大規模才值得平行
stops:
  - title:
      en: Too small to share
      zh-Hans: 小得不值得分
      zh-Hant: 小得不值得分
    predict:
      en: Every machine adds two vectors of just 8 elements. Will any be slower than its own serial run?
      zh-Hans: 每台机器都把两个只有 8 个元素的向量相加。会有机器比自己串行运行还慢吗？
      zh-Hant: 每台機器都把兩個只有 8 個元素的向量相加。會有機器比自己循序執行還慢嗎？
    link: "#/compare?example=short&hide=speedups,efficiencies,crossovers"
    results:
      agrees: true
      machines.openmp.speedup: 0.41
      machines.mpi.speedup: 0.01
      machines.avx.speedup: 2.6
    why:
      en: Yes. OpenMP’s speedup is {machines.openmp.speedup} and MPI’s {machines.mpi.speedup}, since forking and messages cost more than the additions. AVX has almost nothing to set up, and gains {machines.avx.speedup}.
      zh-Hans: 会。OpenMP 的加速比是 {machines.openmp.speedup}，MPI 是 {machines.mpi.speedup}，因为派生线程和收发消息比加法本身还费时。AVX 几乎不需要准备，加速比为 {machines.avx.speedup}。
      zh-Hant: 會。OpenMP 的加速比是 {machines.openmp.speedup}，MPI 是 {machines.mpi.speedup}，因為建立執行緒和收送訊息比加法本身還費時。AVX 幾乎不需要準備，加速比為 {machines.avx.speedup}。

  - title:
      en: Where the data lives
      zh-Hans: 数据在哪里
      zh-Hant: 資料在哪裡
    predict:
      en: Now the vectors have 1,024 elements. OpenMP and MPI have the same number of cores. Do both gain?
      zh-Hans: 现在向量有 1024 个元素。OpenMP 和 MPI 的核数相同，两者都能加速吗？
      zh-Hant: 現在向量有 1024 個元素。OpenMP 和 MPI 的核心數相同，兩者都能加速嗎？
    link: "#/compare?problem=add&n=1024"
    results:
      agrees: true
      machines.openmp.speedup: 5.91
      machines.mpi.speedup: 0.51
    why:
      en: OpenMP reaches {machines.openmp.speedup}, and MPI only {machines.mpi.speedup}. Threads share the vectors where they lie. Ranks must be sent theirs, and the messages take longer than the additions that they share out.
      zh-Hans: OpenMP 达到 {machines.openmp.speedup}，MPI 只有 {machines.mpi.speedup}。线程就地共享向量；进程却要等数据送来，而这些消息比分出去的加法还费时。
      zh-Hant: OpenMP 達到 {machines.openmp.speedup}，MPI 只有 {machines.mpi.speedup}。執行緒就地共享向量；行程卻要等資料送來，而這些訊息比分出去的加法還費時。

  - title:
      en: More work for each word
      zh-Hans: 每个数多算几次
      zh-Hant: 每個數多算幾次
    predict:
      en: A product of n × n matrices does n³ multiplications, with only n² elements in each. Does that help MPI?
      zh-Hans: n × n 矩阵相乘，每个矩阵只有 n² 个元素，却要做 n³ 次乘法。这对 MPI 有帮助吗？
      zh-Hant: n × n 矩陣相乘，每個矩陣只有 n² 個元素，卻要做 n³ 次乘法。這對 MPI 有幫助嗎？
    link: "#/compare?example=matmul"
    results:
      agrees: true
      machines.mpi.speedup: 6.11
      machines.mpi.gains_from: 16
    why:
      en: Yes. Its speedup is {machines.mpi.speedup}, and it beats its serial run from n = {machines.mpi.gains_from}. Each element that is sent is used many times, so computing outgrows communicating.
      zh-Hans: 有。它的加速比为 {machines.mpi.speedup}，从 n = {machines.mpi.gains_from} 起就快于串行运行。送出的每个元素都要用许多次，所以计算量比通信量增长得快。
      zh-Hant: 有。它的加速比為 {machines.mpi.speedup}，從 n = {machines.mpi.gains_from} 起就快於循序執行。送出的每個元素都要用許多次，所以計算量比通訊量成長得快。
terms:
  - term:
      en: data parallelism
      zh-Hans: 数据并行
      zh-Hant: 資料平行
    meaning:
      en: Doing the same operation to many data items at the same time.
      zh-Hans: 同时对许多数据做同样的运算。
      zh-Hant: 同時對許多資料做同樣的運算。
  - term:
      en: MIMD
      zh-Hans: 多指令流多数据流
      zh-Hant: 多指令多資料
    meaning:
      en: Many processors, each following instructions of its own.
      zh-Hans: 多个处理器各自执行自己的指令流。
      zh-Hant: 多個處理器各自執行自己的指令流。
  - term:
      en: crossover
      zh-Hans: 交叉点
      zh-Hant: 交叉點
    aliases: [the size at which parallelism pays, 多大规模才值得并行, 多大規模才值得平行]
    meaning:
      en: The problem size at which one way of computing overtakes another.
      zh-Hans: 一种算法或机器开始胜过另一种的问题规模。
      zh-Hant: 一種演算法或機器開始勝過另一種的問題規模。
  - term:
      en: Flynn’s classes
      zh-Hans: Flynn 分类
      zh-Hant: Flynn 分類
    aliases: [Flynn’s taxonomy, 弗林分类法, 費林分類法, SISD]
    meaning:
      en: "Machines sorted by whether they have one or many streams of instructions and of data: SISD, SIMD, MISD and MIMD."
      zh-Hans: 按指令流和数据流是一个还是多个给机器分类：SISD、SIMD、MISD 和 MIMD。
      zh-Hant: 依指令流與資料流是一個還是多個為機器分類：SISD、SIMD、MISD 與 MIMD。
  - term:
      en: overhead
      zh-Hans: 并行开销
      zh-Hant: 平行負擔
    meaning:
      en: The time that a parallel program spends on starting, moving data and waiting, which a serial one does not.
      zh-Hans: 并行程序花在启动、传送数据和等待上的时间，串行程序没有这些。
      zh-Hant: 平行程式花在啟動、傳送資料與等待上的時間，循序程式沒有這些。
