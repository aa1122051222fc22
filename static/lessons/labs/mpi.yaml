topics:
  en: Messages, collectives, latency and bandwidth
  zh-Hans: 消息、集合通信、延迟与带宽
  zh-Hant: 訊息、集體通訊、延遲與頻寬
stops:
  - title:
      en: Inside a broadcast
      zh-Hans: 广播的内部
      zh-Hant: 廣播的內部
    predict:
      en: Eight ranks share one broadcast and one reduction. How many messages is that? Does rank 0 send all of the broadcast’s?
      zh-Hans: 八个进程做一次广播和一次归约，共有多少条消息？广播的消息都由 0 号进程发出吗？
      zh-Hant: 八個行程做一次廣播和一次歸約，共有多少則訊息？廣播的訊息都由 0 號行程送出嗎？
    link: "#/mpi?example=pi&ranks=8&step=136"
    results:
      messages: 14
    why:
      en: "{messages} messages, half for each. A rank that has the value passes it on, so the number who know doubles in each round. The reduction is the same tree, backwards."
      zh-Hans: "{messages} 条，两者各占一半。收到值的进程会继续转发，所以每一轮知道该值的进程数都加倍。归约则是反向走同一棵树。"
      zh-Hant: "{messages} 則，兩者各佔一半。收到值的行程會繼續轉送，所以每一輪知道該值的行程數都加倍。歸約則是反向走同一棵樹。"

  - title:
      en: A slow network
      zh-Hans: 缓慢的网络
      zh-Hant: 緩慢的網路
    predict:
      en: The latency rises from 2 µs to 50 µs. Where does rank 0’s time go now?
      zh-Hans: 把延迟从 2 µs 提高到 50 µs。0 号进程的时间现在花在哪里？
      zh-Hant: 把延遲從 2 µs 提高到 50 µs。0 號行程的時間現在花在哪裡？
    link: "#/mpi?example=pi&ranks=8&latency=50&step=136"
    results:
      compute_cycles.0: 10969
      communication_cycles.0: 300036
    why:
      en: It computes for {compute_cycles.0} ns and communicates for {communication_cycles.0} ns. Even a tiny message pays the whole latency, so on this network the problem is too small to share out.
      zh-Hans: 计算用了 {compute_cycles.0} ns，通信却用了 {communication_cycles.0} ns。消息再短也要付出全部延迟，在这样的网络上，这个问题小得不值得分配。
      zh-Hant: 計算用了 {compute_cycles.0} ns，通訊卻用了 {communication_cycles.0} ns。訊息再短也要付出全部延遲，在這樣的網路上，這個問題小得不值得分配。

  - title:
      en: Both send first
      zh-Hans: 双方都先发送
      zh-Hant: 雙方都先傳送
    predict:
      en: Each rank of a pair calls `MPI_Send` and then `MPI_Recv`. It works with short messages. What if MPI buffers nothing?
      zh-Hans: 一对进程都先调用 `MPI_Send`，再调用 `MPI_Recv`。消息短时没有问题，如果 MPI 完全不缓冲呢？
      zh-Hant: 一對行程都先呼叫 `MPI_Send`，再呼叫 `MPI_Recv`。訊息短時沒有問題，如果 MPI 完全不緩衝呢？
    link: "#/mpi?example=buffered-bug&eager=0"
    results:
      status: fault
      diagnostics.0.code: deadlock
      diagnostics.0.line: 13
    why:
      en: They deadlock at line {diagnostics.0.line}. Each send waits for a receive that the other has not reached. MPI promises no buffering, so use `MPI_Sendrecv`.
      zh-Hans: 它们在第 {diagnostics.0.line} 行死锁：每个发送都在等对方尚未执行到的接收。MPI 并不保证缓冲，应改用 `MPI_Sendrecv`。
      zh-Hant: 它們在第 {diagnostics.0.line} 行陷入死結：每個傳送都在等對方尚未執行到的接收。MPI 並不保證緩衝，應改用 `MPI_Sendrecv`。
terms:
  - term:
      en: process, rank
      zh-Hans: 进程
      zh-Hant: 行程
    meaning:
      en: A copy of a program with its own memory, which MPI knows by its rank.
      zh-Hans: 拥有独立内存的一份程序，MPI 用编号（rank）来区分。
      zh-Hant: 擁有獨立記憶體的一份程式，MPI 用編號（rank）來區分。
  - term:
      en: collective
      zh-Hans: 集合通信
      zh-Hant: 集體通訊
    meaning:
      en: A call that all the ranks of a group make together, such as a broadcast.
      zh-Hans: 一组进程全体参与的通信，如广播。
      zh-Hant: 一組行程全體參與的通訊，例如廣播。
  - term:
      en: latency
      zh-Hans: 延迟
      zh-Hant: 延遲
    meaning:
      en: The time that even the shortest message or access takes.
      zh-Hans: 再短的消息或访问也要花费的时间。
      zh-Hant: 再短的訊息或存取也要花費的時間。
  - term:
      en: bandwidth
      zh-Hans: 带宽
      zh-Hant: 頻寬
    meaning:
      en: The data that a link can carry in a unit of time.
      zh-Hans: 链路在单位时间内能传送的数据量。
      zh-Hant: 鏈路在單位時間內能傳送的資料量。
  - term:
      en: message passing
      zh-Hans: 消息传递
      zh-Hant: 訊息傳遞
    aliases: [message, 消息, 訊息, MPI]
    meaning:
      en: Sharing data by sends and receives, between processes that each have their own memory.
      zh-Hans: 各有自己存储器的进程之间，靠发送和接收来交换数据。
      zh-Hant: 各有自己記憶體的行程之間，靠傳送與接收來交換資料。
