topics:
  en: Fork and join, loop schedules, races, deadlock
  zh-Hans: 派生与汇合、循环调度、数据竞争、死锁
  zh-Hant: 分叉與會合、迴圈排程、資料競爭、死結
stops:
  - title:
      en: Equal shares, unequal work
      zh-Hans: 份数相同，工作不同
      zh-Hant: 份數相同，工作不同
    predict:
      en: Row i costs i times as much as row 1. Four threads each take 8 neighbouring rows. Do they finish together?
      zh-Hans: 第 i 行的工作量是第 1 行的 i 倍。四个线程各取相邻的 8 行，它们会同时结束吗？
      zh-Hant: 第 i 列的工作量是第 1 列的 i 倍。四個執行緒各取相鄰的 8 列，它們會同時結束嗎？
    link: "#/threads?example=schedules&threads=4&schedule=static&step=224"
    results:
      working.3: 4505
      cycles: 4703
    why:
      en: No. The last thread has all the long rows and works for {working.3} ns, while the others wait at the loop’s end. The program takes {cycles} ns.
      zh-Hans: 不会。最后一个线程分到的全是长行，要工作 {working.3} ns，其余线程只能在循环末尾等待。程序共用 {cycles} ns。
      zh-Hant: 不會。最後一個執行緒分到的全是長列，要工作 {working.3} ns，其餘執行緒只能在迴圈結尾等待。程式共用 {cycles} ns。

  - title:
      en: Work on demand
      zh-Hans: 按需领取
      zh-Hant: 依需求領取
    predict:
      en: Now a thread takes one row whenever it is free, and pays a little each time. Is that faster?
      zh-Hans: 现在线程一空闲就领取一行，每次领取都有少量开销。这样更快吗？
      zh-Hant: 現在執行緒一有空就領取一列，每次領取都有少量負擔。這樣比較快嗎？
    link: "#/threads?example=schedules&threads=4&schedule=dynamic&step=251"
    results:
      cycles: 3134
    why:
      en: Yes, it takes {cycles} ns. No thread is idle while rows remain, and here that is worth far more than handing them out costs.
      zh-Hans: 更快，只用 {cycles} ns。只要还有剩余的行，就没有线程空闲，这里的收益远大于分配的开销。
      zh-Hant: 比較快，只用 {cycles} ns。只要還有剩下的列，就沒有執行緒閒置，這裡的效益遠大於分配的負擔。

  - title:
      en: A lost update
      zh-Hans: 丢失的更新
      zh-Hant: 遺失的更新
    predict:
      en: Two threads each run `balance += 10` three times, with no lock. Must the balance be 60?
      zh-Hans: 两个线程各执行三次 `balance += 10`，不加锁。余额一定是 60 吗？
      zh-Hant: 兩個執行緒各執行三次 `balance += 10`，不加鎖。餘額一定是 60 嗎？
    link: "#/threads?example=lost-update-bug&seed=2&step=10"
    results:
      status: fault
      diagnostics.0.code: data-race
      stdout: balance 50
      diagnostics.0.line: 10
    why:
      en: This run prints {stdout}. Line {diagnostics.0.line} is a read and then a write, and when both threads read the same balance, one deposit overwrites the other. Try other seeds.
      zh-Hans: 这次运行输出 {stdout}。第 {diagnostics.0.line} 行是先读后写，两个线程读到同一个余额时，一笔存款就会覆盖另一笔。换个种子再试试。
      zh-Hant: 這次執行輸出 {stdout}。第 {diagnostics.0.line} 行是先讀後寫，兩個執行緒讀到同一個餘額時，一筆存款就會蓋掉另一筆。換個種子再試試。

  - title:
      en: A circle of locks
      zh-Hans: 围成一圈的锁
      zh-Hant: 圍成一圈的鎖
    predict:
      en: Three threads sit round a table, with a lock between each two. Each takes its left lock, and then its right. What can happen?
      zh-Hans: 三个线程围桌而坐，每两个之间有一把锁。每个线程先拿左边的锁，再拿右边的。可能发生什么？
      zh-Hant: 三個執行緒圍桌而坐，每兩個之間有一把鎖。每個執行緒先拿左邊的鎖，再拿右邊的。可能發生什麼事？
    link: "#/threads?example=deadlock-bug"
    results:
      status: fault
      diagnostics.0.code: deadlock
    why:
      en: A deadlock. Each holds one lock and waits for its neighbour’s, for ever. If all take the lower-numbered lock first, no such circle can form.
      zh-Hans: 死锁。各持一把锁，又永远等着邻座那一把。只要大家都先拿编号小的锁，就不会形成这样的环。
      zh-Hant: 死結。各持一把鎖，又永遠等著鄰座那一把。只要大家都先拿編號小的鎖，就不會形成這樣的環。
terms:
  - term:
      en: thread
      zh-Hans: 线程
      zh-Hant: 執行緒
    meaning:
      en: One flow of control, which shares memory with the others in its program.
      zh-Hans: 与同一程序中其他控制流共享内存的一条控制流。
      zh-Hant: 與同一程式中其他控制流共享記憶體的一條控制流。
  - term:
      en: data race
      zh-Hans: 数据竞争
      zh-Hant: 資料競爭
    aliases: [race, race condition, 竞态条件]
    meaning:
      en: Two threads touch one place, one of them writes, and nothing orders them.
      zh-Hans: 两个线程访问同一位置，至少一个是写，且先后没有保证。
      zh-Hant: 兩個執行緒存取同一位置，至少一個是寫入，且先後沒有保證。
  - term:
      en: critical section
      zh-Hans: 临界区
      zh-Hant: 臨界區段
    meaning:
      en: Code that only one thread at a time may be in.
      zh-Hans: 同一时刻只允许一个线程执行的代码。
      zh-Hant: 同一時間只允許一個執行緒執行的程式碼。
  - term:
      en: deadlock
      zh-Hans: 死锁
      zh-Hant: 死結
    meaning:
      en: Threads or processes wait for each other in a circle, so none can go on.
      zh-Hans: 若干线程或进程循环等待，谁都无法继续。
      zh-Hant: 若干執行緒或行程循環等待，誰都無法繼續。
  - term:
      en: reduction
      zh-Hans: 归约
      zh-Hant: 歸約
    meaning:
      en: Combining many values into one, as a sum or a maximum does.
      zh-Hans: 把许多值合成一个，如求和或求最大值。
      zh-Hant: 把許多值合成一個，例如加總或求最大值。
  - term:
      en: programming model
      zh-Hans: 编程模型
      zh-Hant: 程式設計模型
    meaning:
      en: "How a program divides its work and shares its data: by threads, by messages or by map and reduce."
      zh-Hans: 程序划分工作、交换数据的方式：用线程、用消息，或用映射与归约。
      zh-Hant: 程式劃分工作、交換資料的方式：用執行緒、用訊息，或用映射與歸約。
  - term:
      en: shared-memory machine
      zh-Hans: 共享存储
      zh-Hant: 共享記憶體機器
    aliases: [shared memory, 共享存储器, 共享記憶體]
    meaning:
      en: A machine whose processors all reach one memory, and so pass data just by writing and reading it.
      zh-Hans: 所有处理器访问同一个存储器，只靠读写就能交换数据。
      zh-Hant: 所有處理器存取同一個記憶體的機器，只靠讀寫就能交換資料。
  - term:
      en: fork and join
      zh-Hans: 派生与汇合
      zh-Hant: 分叉與會合
    aliases: [OpenMP, Pthreads]
    meaning:
      en: One thread starts a team for a parallel region, and goes on alone when they have all finished.
      zh-Hans: 一个线程为并行区启动一组线程，等它们都结束后再独自继续。
      zh-Hant: 一個執行緒為平行區域啟動一組執行緒，等它們都結束後再獨自繼續。
  - term:
      en: loop schedule
      zh-Hans: 循环调度
      zh-Hant: 迴圈排程
    meaning:
      en: The rule that deals a loop’s iterations to the threads, beforehand or as they become free.
      zh-Hans: 把循环的各次迭代分给线程的规则：事先分好，或谁空闲就给谁。
      zh-Hant: 把迴圈的各次迭代分給執行緒的規則：事先分好，或誰有空就給誰。
