topics:
  en: Cray-1, chaining, convoys, strip mining
  zh-Hans: Cray-1、链接、编队、分段开采
  zh-Hant: Cray-1、鏈結、編隊、分段處理
stops:
  - title:
      en: Waiting for a whole vector
      zh-Hans: 等待整个向量
      zh-Hant: 等待整個向量
    predict:
      en: D = A × (B + C), for 64 elements. The load and the add run together, and the multiply waits for both to end. The units take 6, 6 and 7 beats. What is the total?
      zh-Hans: 计算 64 个元素的 D = A × (B + C)。访存与加法同时进行，乘法等两者都结束才开始。三个部件分别要 6、6、7 拍，总共几拍？
      zh-Hant: 計算 64 個元素的 D = A × (B + C)。載入與加法同時進行，乘法等兩者都結束才開始。三個單元分別要 6、6、7 個週期，總共多久？
    link: "#/vector?example=chain&chaining=0&step=74"
    results:
      formula: 2N + 15
      cycles: 143
    why:
      en: "{formula} = {cycles} beats. A unit’s first result takes its time, plus a beat in and a beat out, and the rest follow a beat apart. Here the length is paid twice."
      zh-Hans: "{formula} = {cycles} 拍。第一个结果要部件时间再加进、出各一拍，其余结果每拍一个。这里 N 被计入了两次。"
      zh-Hant: "{formula} = {cycles} 個週期。第一個結果要單元時間再加進、出各一個週期，其餘結果每週期一個。這裡 N 被計入了兩次。"

  - title:
      en: Chaining
      zh-Hans: 链接
      zh-Hant: 鏈結
    predict:
      en: Now the multiply may take each sum as soon as it appears. What is left of the total?
      zh-Hans: 现在每个和一出来，乘法就可以取用。总时间还剩多少？
      zh-Hant: 現在每個和一出來，乘法就可以取用。總時間還剩多少？
    link: "#/vector?example=chain&chaining=1&step=20"
    results:
      formula: N + 16
      cycles: 80
    why:
      en: "{formula} = {cycles} beats. The two units act as one long pipeline, so the length is paid once."
      zh-Hans: "{formula} = {cycles} 拍。两个部件连成了一条长流水线，N 只计入一次。"
      zh-Hant: "{formula} = {cycles} 個週期。兩個單元連成一條長管線，N 只計入一次。"

  - title:
      en: Convoys and strips
      zh-Hans: 编队与分段
      zh-Hant: 編隊與分段
    predict:
      en: DAXPY has two loads, a multiply, an add and a store, with one memory pipe and chaining. How many strips and convoys do 200 elements take, in registers of 64?
      zh-Hans: DAXPY 有两次读、一次乘、一次加和一次写，只有一条访存流水线，允许链接。寄存器长 64，200 个元素要分几段？共有几个编队？
      zh-Hant: DAXPY 有兩次載入、一次乘、一次加和一次儲存，只有一條記憶體管線，允許鏈結。暫存器長 64，200 個元素要分幾段？共有幾個編隊？
    link: "#/vector?example=daxpy&n=200&step=38"
    results:
      strips: 4
      convoys: 12
      t_start: 49
      cycles: 856
    why:
      en: Each memory instruction needs a convoy of its own, so the {strips} strips run {convoys} convoys. Each strip also pays the loop’s overhead and a start-up of {t_start}, which makes {cycles} cycles in all.
      zh-Hans: 每条访存指令各占一个编队，所以 {strips} 段共有 {convoys} 个编队。每段还要付出循环开销和 {t_start} 拍启动时间，总计 {cycles} 拍。
      zh-Hant: 每道記憶體指令各佔一個編隊，所以 {strips} 段共有 {convoys} 個編隊。每段還要付出迴圈負擔和 {t_start} 個週期的啟動時間，總計 {cycles} 個週期。
terms:
  - term:
      en: vector register
      zh-Hans: 向量寄存器
      zh-Hant: 向量暫存器
    meaning:
      en: A register that holds many elements for one instruction to work through.
      zh-Hans: 存放多个元素、供一条指令依次处理的寄存器。
      zh-Hant: 存放多個元素、供一道指令依序處理的暫存器。
  - term:
      en: chaining
      zh-Hans: 链接
      zh-Hant: 鏈結
    aliases: [链接技术]
    meaning:
      en: Feeding each result to the next vector instruction as soon as it appears.
      zh-Hans: 每个结果一产生，就直接送给下一条向量指令。
      zh-Hant: 每個結果一產生，就直接送給下一道向量指令。
  - term:
      en: convoy
      zh-Hans: 编队
      zh-Hant: 編隊
    meaning:
      en: Vector instructions that can run together.
      zh-Hans: 可以一起执行的一组向量指令。
      zh-Hant: 可以一起執行的一組向量指令。
  - term:
      en: chime
      zh-Hans: 钟鸣
      zh-Hant: 鐘鳴
    meaning:
      en: The time that one convoy takes, apart from its start-up.
      zh-Hans: 不计启动时间，执行一个编队所需的时间。
      zh-Hant: 不計啟動時間，執行一個編隊所需的時間。
  - term:
      en: strip mining
      zh-Hans: 分段开采
      zh-Hant: 分段處理
    meaning:
      en: Cutting a long vector into pieces that fit the registers.
      zh-Hans: 把长向量切成寄存器放得下的若干段。
      zh-Hant: 把長向量切成暫存器放得下的若干段。
  - term:
      en: gather and scatter
      zh-Hans: 聚集与散播
      zh-Hant: 聚集與散布
    meaning:
      en: Loading and storing elements at addresses given by a vector of indices.
      zh-Hans: 按下标向量给出的地址读取和写入元素。
      zh-Hant: 依索引向量給出的位址載入和儲存元素。
  - term:
      en: vector processor
      zh-Hans: 向量处理机
      zh-Hant: 向量處理器
    aliases: [vector machine, 向量机, vectors]
    meaning:
      en: A machine whose one instruction sends a whole vector through a pipeline.
      zh-Hans: 一条指令就让整个向量流过流水线的机器。
      zh-Hant: 一道指令就讓整個向量流過管線的機器。
  - term:
      en: Cray-1
      zh-Hans: Cray-1
      zh-Hant: Cray-1
    aliases: [克雷]
    meaning:
      en: A vector processor of 1976, with eight vector registers of 64 elements each.
      zh-Hans: 1976 年的向量处理机，有 8 个向量寄存器，每个 64 个元素。
      zh-Hant: 1976 年的向量處理器，有 8 個向量暫存器，每個 64 個元素。
