topics:
  en: SMs and SPs, peak rates, waves, SIMT
  zh-Hans: SM 与 SP、峰值性能、批次、SIMT
  zh-Hant: SM 與 SP、尖峰效能、梯次、SIMT
stops:
  - title:
      en: One warp, eight SPs
      zh-Hans: 一个线程束，八个 SP
      zh-Hant: 一個 warp，八個 SP
    predict:
      en: An SM of the GTX 285 has 8 SPs, and a warp has 32 threads. How many cycles does one instruction of a warp take to issue?
      zh-Hans: GTX 285 的一个 SM 有 8 个 SP，一个线程束有 32 个线程。发射线程束的一条指令要几个周期？
      zh-Hant: GTX 285 的一個 SM 有 8 個 SP，一個 warp 有 32 個執行緒。發出 warp 的一道指令要幾個週期？
    link: "#/gpu-chip?example=one-warp&step=4"
    results:
      cycles_per_warp: 4
      sms: 30
      cores: 240
      gflops: 708.48
    why:
      en: "{cycles_per_warp}, with eight threads in each. The SM decodes the instruction once for them all. With {sms} SMs the chip has {cores} SPs, and a peak of {gflops} GFLOPS."
      zh-Hans: "{cycles_per_warp} 个周期，每周期八个线程，而指令只由 SM 译码一次。全芯片 {sms} 个 SM 共 {cores} 个 SP，峰值为 {gflops} GFLOPS。"
      zh-Hant: "{cycles_per_warp} 個週期，每週期八個執行緒，而指令只由 SM 解碼一次。整顆晶片 {sms} 個 SM 共 {cores} 個 SP，尖峰為 {gflops} GFLOPS。"

  - title:
      en: One block too many
      zh-Hans: 多出一个线程块
      zh-Hant: 多出一個區塊
    predict:
      en: The chip’s 30 SMs hold 4 blocks each. What happens to a grid of 121 blocks?
      zh-Hans: 芯片有 30 个 SM，每个容纳 4 个线程块。121 个块的网格会怎样运行？
      zh-Hant: 晶片有 30 個 SM，每個容納 4 個區塊。121 個區塊的網格會怎樣執行？
    link: "#/gpu-chip?example=tail&step=140"
    results:
      waves: 2
      utilisation: 80.7%
    why:
      en: It takes {waves} waves. The last block runs alone while every other SM waits, and the SPs’ utilisation falls to {utilisation}.
      zh-Hans: 要分 {waves} 个批次。最后一个块独自运行，其余 SM 都在等待，SP 的利用率降到 {utilisation}。
      zh-Hant: 要分 {waves} 個梯次。最後一個區塊獨自執行，其餘 SM 都在等待，SP 的使用率降到 {utilisation}。

  - title:
      en: SIMD and SIMT
      zh-Hans: SIMD 与 SIMT
      zh-Hant: SIMD 與 SIMT
    predict:
      en: Eight threads run a loop. Seven leave within 3 trips, and one needs 111. Does SIMT let the seven do something else?
      zh-Hans: 八个线程执行同一个循环，七个在 3 轮内结束，一个要 111 轮。SIMT 能让那七个去做别的事吗？
      zh-Hant: 八個執行緒執行同一個迴圈，七個在 3 輪內結束，一個要 111 輪。SIMT 能讓那七個去做別的事嗎？
    link: "#/gpu-chip?example=straggler&step=60"
    results:
      simt.instructions: 823
      scalar_instructions: 919
      simd.mask_instructions: 334
    why:
      en: No. The warp issues {simt.instructions} instructions, where the threads one by one would take {scalar_instructions}. What SIMT saves is the masks, on which the SIMD program spends {simd.mask_instructions} instructions.
      zh-Hans: 不能。线程束发射了 {simt.instructions} 条指令，而逐个线程执行也不过 {scalar_instructions} 条。SIMT 省下的是掩码管理，SIMD 程序为此用了 {simd.mask_instructions} 条指令。
      zh-Hant: 不能。warp 發出了 {simt.instructions} 道指令，而逐一執行各執行緒也不過 {scalar_instructions} 道。SIMT 省下的是遮罩管理，SIMD 程式為此用了 {simd.mask_instructions} 道指令。
terms:
  - term:
      en: streaming multiprocessor (SM)
      zh-Hans: 流多处理器
      zh-Hant: 串流多處理器
    aliases: [SMs]
    meaning:
      en: The part of a GPU that holds blocks and issues their warps’ instructions.
      zh-Hans: GPU 中容纳线程块并为其线程束发射指令的部件。
      zh-Hant: GPU 中容納區塊並為其 warp 發出指令的單元。
  - term:
      en: streaming processor (SP)
      zh-Hans: 流处理器
      zh-Hant: 串流處理器
    aliases: [SPs]
    meaning:
      en: One arithmetic unit of an SM, also called a CUDA core.
      zh-Hans: SM 中的一个运算单元，也叫 CUDA 核心。
      zh-Hant: SM 中的一個運算單元，也叫 CUDA 核心。
  - term:
      en: SIMT
      zh-Hans: 单指令多线程
      zh-Hant: 單指令多執行緒
    meaning:
      en: The program describes one thread, and the hardware runs many under masks of its own.
      zh-Hans: 程序只描述一个线程，由硬件管理掩码、成组执行。
      zh-Hant: 程式只描述一個執行緒，由硬體管理遮罩、成組執行。
  - term:
      en: graphics processing unit (GPU)
      zh-Hans: 图形处理器
      zh-Hant: 繪圖處理器
    aliases: [显卡, 顯示卡]
    meaning:
      en: A chip of many SMs, which hides the wait for memory by running thousands of threads.
      zh-Hans: 由许多 SM 组成的芯片，靠同时运行成千上万个线程来掩盖访存的等待。
      zh-Hant: 由許多 SM 組成的晶片，靠同時執行成千上萬個執行緒來隱藏記憶體的等待。
  - term:
      en: peak rate
      zh-Hans: 峰值性能
      zh-Hant: 尖峰效能
    aliases: [peak performance, GFLOPS]
    meaning:
      en: The operations that a chip would do in a second if every core were busy in every cycle.
      zh-Hans: 每个核心每个周期都在工作时，芯片每秒能完成的运算次数。
      zh-Hant: 每個核心每個週期都在工作時，晶片每秒能完成的運算次數。
  - term:
      en: wave
      zh-Hans: 批次
      zh-Hant: 梯次
    meaning:
      en: As many blocks as all the SMs hold at once. A larger grid takes several waves.
      zh-Hans: 所有 SM 一次能容纳的那些线程块。更大的网格要分几批运行。
      zh-Hant: 所有 SM 一次能容納的那些區塊。更大的網格要分幾個梯次執行。
