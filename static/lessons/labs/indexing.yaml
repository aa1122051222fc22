topics:
  en: Grids, blocks and warps, the bounds check
  zh-Hans: 网格、线程块与线程束，边界检查
  zh-Hant: 網格、區塊與 warp，邊界檢查
stops:
  - title:
      en: Which element is mine?
      zh-Hans: 哪个元素归我？
      zh-Hant: 哪個元素歸我？
    predict:
      en: Blocks have 256 threads. Which element does thread 70 of block 2 take, and in which warp of its block is it?
      zh-Hans: 每个线程块有 256 个线程。2 号块的 70 号线程处理哪个元素？它在块内的哪个线程束中？
      zh-Hant: 每個區塊有 256 個執行緒。2 號區塊的 70 號執行緒處理哪個元素？它在區塊內的哪個 warp 中？
    link: "#/indexing?size=1000&block_dim=256&block_idx=2&thread_idx=70&step=19"
    results:
      thread.index: 582
      thread.lane: 6
      thread.warp: 2
    why:
      en: Element 2 × 256 + 70 = {thread.index}. Each 32 threads of a block make a warp, so it is lane {thread.lane} of warp {thread.warp}.
      zh-Hans: 元素 2 × 256 + 70 = {thread.index}。块内每 32 个线程组成一个线程束，所以它是 {thread.warp} 号线程束的 {thread.lane} 号通道。
      zh-Hant: 元素 2 × 256 + 70 = {thread.index}。區塊內每 32 個執行緒組成一個 warp，所以它是 {thread.warp} 號 warp 的 {thread.lane} 號通道。

  - title:
      en: Rounding the wrong way
      zh-Hans: 取整取错了方向
      zh-Hant: 取整取錯了方向
    predict:
      en: A program launches `1000 / 256` blocks for 1,000 elements. What goes wrong?
      zh-Hans: 程序为 1000 个元素启动了 `1000 / 256` 个线程块。会出什么问题？
      zh-Hant: 程式為 1000 個元素啟動了 `1000 / 256` 個區塊。會出什麼問題？
    link: "#/indexing?size=1000&block_dim=256&grid_dim=3"
    results:
      blocks: 3
      uncovered_elements: 232
    why:
      en: Integer division gives {blocks} blocks, and {uncovered_elements} elements get no thread. Round up instead, and let the spare threads fail the test `i < n`.
      zh-Hans: 整数除法得到 {blocks} 个块，有 {uncovered_elements} 个元素没有线程处理。应当向上取整，再用 `i < n` 挡住多余的线程。
      zh-Hant: 整數除法得到 {blocks} 個區塊，有 {uncovered_elements} 個元素沒有執行緒處理。應該無條件進位，再用 `i < n` 擋住多餘的執行緒。

  - title:
      en: The edge of a picture
      zh-Hans: 图像的边缘
      zh-Hant: 影像的邊緣
    predict:
      en: Blocks of 16 × 16 cover a picture 76 wide and 62 high. How many threads are idle? Along which edge do warps diverge?
      zh-Hans: 用 16 × 16 的线程块覆盖宽 76、高 62 的图像。有多少线程空闲？哪条边上的线程束会分支发散？
      zh-Hant: 用 16 × 16 的區塊覆蓋寬 76、高 62 的影像。有多少執行緒閒置？哪一邊的 warp 會分支發散？
    link: "#/indexing?size=76x62&block_dim=16x16&step=160"
    results:
      idle_threads: 408
      threads: 5120
      divergent_warps: 31
      idle_warps: 5
    why:
      en: "{idle_threads} of {threads} are idle. A warp is two rows of a block, so the right edge cuts through {divergent_warps} warps. The bottom edge falls between warps, and leaves {idle_warps} wholly idle."
      zh-Hans: "{threads} 个线程中有 {idle_threads} 个空闲。一个线程束占块内两行，所以右边缘切过 {divergent_warps} 个线程束；下边缘恰在线程束之间，只留下 {idle_warps} 个完全空闲的。"
      zh-Hant: "{threads} 個執行緒中有 {idle_threads} 個閒置。一個 warp 佔區塊內兩列，所以右緣切過 {divergent_warps} 個 warp；下緣剛好落在 warp 之間，只留下 {idle_warps} 個完全閒置的。"
terms:
  - term:
      en: thread block
      zh-Hans: 线程块
      zh-Hant: 執行緒區塊
    aliases: [block, 區塊]
    meaning:
      en: Threads that run on one SM, and can share memory and barriers.
      zh-Hans: 在同一个 SM 上运行、可共用内存和栅栏的一组线程。
      zh-Hant: 在同一個 SM 上執行、可共用記憶體和屏障的一組執行緒。
  - term:
      en: grid (CUDA)
      zh-Hans: 网格
      zh-Hant: 網格
    meaning:
      en: All the blocks of one launch of a kernel.
      zh-Hans: 一次核函数启动的全部线程块。
      zh-Hant: 一次核心函式啟動的全部區塊。
  - term:
      en: warp
      zh-Hans: 线程束
      zh-Hant: warp（執行緒束）
    meaning:
      en: 32 threads of a block that are issued an instruction together.
      zh-Hans: 线程块中一起发射指令的 32 个线程。
      zh-Hant: 區塊中一起發出指令的 32 個執行緒。
  - term:
      en: CUDA thread model
      zh-Hans: CUDA 线程模型
      zh-Hant: CUDA 執行緒模型
    aliases: [threadIdx, blockIdx]
    meaning:
      en: A kernel runs as a grid of blocks of threads, and each thread finds its data from its indices.
      zh-Hans: 核函数以网格运行，网格由线程块组成；每个线程根据自己的索引找到数据。
      zh-Hant: 核心函式以網格執行，網格由執行緒區塊組成；每個執行緒依自己的索引找到資料。
  - term:
      en: bounds check
      zh-Hans: 边界检查
      zh-Hant: 邊界檢查
    meaning:
      en: The test that keeps a thread idle when its index is past the end of the data.
      zh-Hans: 下标超出数据末尾时，让线程不做事的判断。
      zh-Hant: 索引超出資料末尾時，讓執行緒不做事的判斷。
