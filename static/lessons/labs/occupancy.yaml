topics:
  en: An SM’s resources, choosing a block size
  zh-Hans: SM 的资源、线程块大小的选择
  zh-Hant: SM 的資源、區塊大小的選擇
stops:
  - title:
      en: Registers run out
      zh-Hans: 寄存器用完了
      zh-Hant: 暫存器用完了
    predict:
      en: An SM has 65,536 registers and room for 1,536 threads. How many blocks of 256 threads fit, at 64 registers a thread?
      zh-Hans: 一个 SM 有 65536 个寄存器，最多容纳 1536 个线程。每个线程用 64 个寄存器时，能放下几个 256 线程的块？
      zh-Hant: 一個 SM 有 65536 個暫存器，最多容納 1536 個執行緒。每個執行緒用 64 個暫存器時，能放下幾個 256 執行緒的區塊？
    link: "#/occupancy?cc=8.6&threads=256&registers=64&hide=threads,registers"
    results:
      blocks_per_sm: 4
      occupancy: 66.7%
      limits.warps: 6
    why:
      en: "{blocks_per_sm}, for an occupancy of {occupancy}. There are warp slots for {limits.warps} blocks, but the scarcest resource decides."
      zh-Hans: "{blocks_per_sm} 个，占用率为 {occupancy}。线程束槽位够放 {limits.warps} 个块，但起决定作用的是最紧缺的资源。"
      zh-Hant: "{blocks_per_sm} 個，佔用率為 {occupancy}。warp 槽位夠放 {limits.warps} 個區塊，但由最短缺的資源決定。"

  - title:
      en: One register more
      zh-Hans: 多用一个寄存器
      zh-Hant: 多用一個暫存器
    predict:
      en: The compiler finds a use for a 65th register. What does that cost?
      zh-Hans: 编译器又多用了第 65 个寄存器。代价有多大？
      zh-Hant: 編譯器又多用了第 65 個暫存器。代價有多大？
    link: "#/occupancy?cc=8.6&threads=256&registers=65&hide=threads"
    results:
      blocks_per_sm: 3
      occupancy: 50%
    why:
      en: A whole block. Only {blocks_per_sm} fit now, and occupancy falls to {occupancy}. An SM never holds part of a block, so the curve is a staircase.
      zh-Hans: 整整一个线程块。现在只能放 {blocks_per_sm} 个，占用率降到 {occupancy}。SM 不能只放半个块，所以曲线呈阶梯状。
      zh-Hant: 整整一個區塊。現在只能放 {blocks_per_sm} 個，佔用率降到 {occupancy}。SM 不能只放半個區塊，所以曲線呈階梯狀。

  - title:
      en: Small blocks
      zh-Hans: 很小的线程块
      zh-Hant: 很小的區塊
    predict:
      en: Blocks of 32 threads, at 32 registers a thread, ask for very little. Do they fill the SM?
      zh-Hans: 每块 32 个线程、每线程 32 个寄存器，要的资源很少。它们能填满 SM 吗？
      zh-Hant: 每區塊 32 個執行緒、每執行緒 32 個暫存器，要的資源很少。它們能填滿 SM 嗎？
    link: "#/occupancy?cc=8.6&threads=32&registers=32"
    results:
      occupancy: 33.3%
      limits.blocks: 16
      limits.warps: 48
    why:
      en: They reach only {occupancy}. The SM can keep track of {limits.blocks} blocks, however small, so most of its {limits.warps} warp slots stay empty.
      zh-Hans: 只能达到 {occupancy}。不论块多小，SM 最多管理 {limits.blocks} 个，所以 {limits.warps} 个线程束槽位大多空着。
      zh-Hant: 只能達到 {occupancy}。不論區塊多小，SM 最多管理 {limits.blocks} 個，所以 {limits.warps} 個 warp 槽位大多空著。
terms:
  - term:
      en: occupancy
      zh-Hans: 占用率
      zh-Hant: 佔用率
    aliases: [SM resources, SM 的资源]
    meaning:
      en: The share of an SM’s warp slots that are in use.
      zh-Hans: SM 中已使用的线程束槽位所占的比例。
      zh-Hant: SM 中已使用的 warp 槽位所佔的比例。
  - term:
      en: shared memory
      zh-Hans: 共享内存
      zh-Hant: 共享記憶體
    meaning:
      en: Fast memory in an SM, of which each block gets a part of its own.
      zh-Hans: SM 内的高速存储器，每个线程块各分得一部分。
      zh-Hant: SM 內的高速記憶體，每個區塊各分得一部分。
  - term:
      en: block size
      zh-Hans: 线程块大小
      zh-Hant: 區塊大小
    aliases: [blockDim]
    meaning:
      en: The number of threads in a block. With its registers and shared memory, it decides how many blocks fit on an SM.
      zh-Hans: 一个线程块中的线程数。它与寄存器、共享内存的用量一起，决定一个 SM 能容纳几个线程块。
      zh-Hant: 一個區塊中的執行緒數。它與暫存器、共享記憶體的用量一起，決定一個 SM 能容納幾個區塊。
