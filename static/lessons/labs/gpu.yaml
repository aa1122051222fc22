topics:
  en: Divergence, coalescing, bank conflicts, barriers
  zh-Hans: 分支发散、合并访存、存储体冲突、栅栏
  zh-Hant: 分支發散、合併存取、記憶庫衝突、屏障
stops:
  - title:
      en: Two kinds of branch
      zh-Hans: 两种分支
      zh-Hant: 兩種分支
    predict:
      en: One `if` tests `i % 2` and another `i / 32 % 2`. Each sends half of the threads each way. Do they cost the same?
      zh-Hans: 一个 `if` 判断 `i % 2`，另一个判断 `i / 32 % 2`，两者都把线程分成两半。它们的代价相同吗？
      zh-Hant: 一個 `if` 判斷 `i % 2`，另一個判斷 `i / 32 % 2`，兩者都把執行緒分成兩半。它們的代價相同嗎？
    link: "#/gpu?example=divergence&step=7"
    results:
      lines.line=5.divergent_warps: 4
      lines.line=6.lane_use: 50%
      lines.line=10.divergent_warps: 0
    why:
      en: No. The first splits {lines.line=5.divergent_warps} warps, which run both sides with {lines.line=6.lane_use} of their lanes. The second splits {lines.line=10.divergent_warps}, since the threads of each warp agree.
      zh-Hans: 不同。前者使 {lines.line=5.divergent_warps} 个线程束发散，两边都要执行，每次只用 {lines.line=6.lane_use} 的通道。后者使 {lines.line=10.divergent_warps} 个发散，因为同一线程束内的线程走向一致。
      zh-Hant: 不同。前者使 {lines.line=5.divergent_warps} 個 warp 發散，兩邊都要執行，每次只用 {lines.line=6.lane_use} 的通道。後者使 {lines.line=10.divergent_warps} 個發散，因為同一 warp 內的執行緒走向一致。

  - title:
      en: Neighbours read together
      zh-Hans: 相邻的一起读
      zh-Hant: 相鄰的一起讀
    predict:
      en: Global memory comes in sectors of 32 bytes. How many do 128 threads fetch for the floats `in[i]`, and for `in[8 * i]`?
      zh-Hans: 全局内存以 32 字节的扇区为单位传输。128 个线程读浮点数 `in[i]` 要取几个扇区？读 `in[8 * i]` 呢？
      zh-Hant: 全域記憶體以 32 位元組的區段為單位傳輸。128 個執行緒讀取浮點數 `in[i]` 要取幾個區段？讀 `in[8 * i]` 呢？
    link: "#/gpu?example=coalescing&step=14"
    results:
      lines.line=5.transactions: 16
      lines.line=9.transactions: 128
    why:
      en: The four warps together fetch {lines.line=5.transactions} against {lines.line=9.transactions}. Eight neighbouring floats share a sector. With a stride of 8, each thread fetches a whole sector to use one float of it.
      zh-Hans: 四个线程束合计，分别是 {lines.line=5.transactions} 个和 {lines.line=9.transactions} 个。相邻的八个浮点数同在一个扇区；步长为 8 时，每个线程取回整个扇区，却只用其中一个数。
      zh-Hant: 四個 warp 合計，分別是 {lines.line=5.transactions} 個和 {lines.line=9.transactions} 個。相鄰的八個浮點數同在一個區段；步幅為 8 時，每個執行緒取回整個區段，卻只用其中一個數。

  - title:
      en: A column of shared memory
      zh-Hans: 共享内存中的一列
      zh-Hant: 共享記憶體中的一行
    predict:
      en: Shared memory has 32 banks. Four warps each read a column of a 32 × 32 array. How many passes is that? And if the rows are 33 long?
      zh-Hans: 共享内存有 32 个存储体。四个线程束各读 32 × 32 数组的一列，共要几趟？如果每行长 33 呢？
      zh-Hant: 共享記憶體有 32 個記憶庫。四個 warp 各讀 32 × 32 陣列的一行，共要幾趟？如果每列長 33 呢？
    link: "#/gpu?example=bank-conflicts&step=115"
    results:
      lines.line=14.passes: 128
      lines.line=15.passes: 4
    why:
      en: "{lines.line=14.passes} passes, since a whole column lies in one bank. The padding shifts each row by a bank, which leaves {lines.line=15.passes}. It is the array processors’ skewed storage again."
      zh-Hans: "{lines.line=14.passes} 趟，因为整列都在同一个存储体中。填充使每行错开一个体，只剩 {lines.line=15.passes} 趟。这正是阵列处理机的错位存放。"
      zh-Hant: "{lines.line=14.passes} 趟，因為整行都在同一個記憶庫中。填補讓每列錯開一個記憶庫，只剩 {lines.line=15.passes} 趟。這正是陣列處理器的錯位存放。"

  - title:
      en: A missing barrier
      zh-Hans: 少了一个栅栏
      zh-Hant: 少了一道屏障
    predict:
      en: Each thread doubles its element of a shared array, and at once reads another thread’s. Is that safe?
      zh-Hans: 每个线程把共享数组中自己的元素加倍，紧接着读取另一个线程的元素。这样安全吗？
      zh-Hant: 每個執行緒把共享陣列中自己的元素加倍，緊接著讀取另一個執行緒的元素。這樣安全嗎？
    link: "#/gpu?example=race-bug&step=18"
    results:
      status: fault
      diagnostics.0.code: data-race
      diagnostics.0.line: 9
    why:
      en: No, it is a data race. One warp can read before the other has written at line {diagnostics.0.line}. Add `__syncthreads();` after that line, and the report goes away.
      zh-Hans: 不安全，这是数据竞争。一个线程束可能在另一个执行第 {diagnostics.0.line} 行的写入之前就去读。在该行之后加上 `__syncthreads();`，报告就会消失。
      zh-Hant: 不安全，這是資料競爭。一個 warp 可能在另一個執行第 {diagnostics.0.line} 行的寫入之前就去讀。在該行之後加上 `__syncthreads();`，報告就會消失。
terms:
  - term:
      en: kernel
      zh-Hans: 核函数
      zh-Hant: 核心函式
    meaning:
      en: The function that every thread of a grid runs.
      zh-Hans: 网格中每个线程都要执行的函数。
      zh-Hant: 網格中每個執行緒都要執行的函式。
  - term:
      en: divergence
      zh-Hans: 分支发散
      zh-Hant: 分支發散
    meaning:
      en: A warp’s threads take different paths, which then run in turn.
      zh-Hans: 线程束内的线程走上不同的路径，各路径只能轮流执行。
      zh-Hant: warp 內的執行緒走上不同的路徑，各路徑只能輪流執行。
  - term:
      en: coalescing
      zh-Hans: 合并访存
      zh-Hant: 合併存取
    meaning:
      en: Serving a warp’s neighbouring accesses with few memory transactions.
      zh-Hans: 用少数几次传输完成线程束对相邻地址的访问。
      zh-Hant: 用少數幾次傳輸完成 warp 對相鄰位址的存取。
  - term:
      en: barrier
      zh-Hans: 栅栏、屏障
      zh-Hant: 屏障
    aliases: [__syncthreads]
    meaning:
      en: A point that no thread of a group passes until all have reached it.
      zh-Hans: 一组线程全部到达之后才能继续的同步点。
      zh-Hant: 一組執行緒全部到達之後才能繼續的同步點。
  - term:
      en: GPU memory
      zh-Hans: GPU 存储器
      zh-Hant: GPU 記憶體
    aliases: [global memory, 全局内存, 全域記憶體, 显存]
    meaning:
      en: Each thread has registers, each block has shared memory, and all threads share the large but slow global memory.
      zh-Hans: 每个线程有寄存器，每个线程块有共享内存，所有线程共用容量大但速度慢的全局内存。
      zh-Hant: 每個執行緒有暫存器，每個區塊有共享記憶體，所有執行緒共用容量大但速度慢的全域記憶體。
