topics:
  en: Speedup and efficiency, Amdahl’s and Gustafson’s laws
  zh-Hans: 加速比与效率、Amdahl 定律和 Gustafson 定律
  zh-Hant: 加速比與效率、Amdahl 定律與 Gustafson 定律
stops:
  - title:
      en: A PE for every value
      zh-Hans: 每个数一个 PE
      zh-Hant: 每個數一個 PE
    predict:
      en: 1,024 PEs sum 1,024 values by recursive doubling. What is the speedup?
      zh-Hans: 1024 个 PE 用递归倍增对 1024 个数求和。加速比是多少？
      zh-Hant: 1024 個 PE 用遞迴倍增加總 1024 個數。加速比是多少？
    link: "#/speedup?model=sum&n=1024"
    results:
      serial_steps: 1023
      parallel_steps: 10
      speedup: 102.3
      efficiency: 10%
    why:
      en: "{serial_steps} steps become {parallel_steps}, so it is {speedup}. The efficiency is only {efficiency}, because each round must wait for the one before."
      zh-Hans: "{serial_steps} 步变成 {parallel_steps} 步，加速比为 {speedup}。效率只有 {efficiency}，因为每一轮都要等上一轮的结果。"
      zh-Hant: "{serial_steps} 步變成 {parallel_steps} 步，加速比為 {speedup}。效率只有 {efficiency}，因為每一輪都要等上一輪的結果。"

  - title:
      en: Amdahl’s ceiling
      zh-Hans: Amdahl 的上限
      zh-Hant: Amdahl 的上限
    predict:
      en: 5% of a program is serial. What do 64 processors gain? What would a million?
      zh-Hans: 程序有 5% 只能串行。64 个处理器能加速多少？一百万个呢？
      zh-Hant: 程式有 5% 只能循序執行。64 個處理器能加速多少？一百萬個呢？
    link: "#/speedup?model=amdahl&serial_fraction=0.05&processors=64&hide=processors,efficiency"
    results:
      speedup: 15.42
      speedup_limit: 20
    why:
      en: A speedup of {speedup}, and never more than {speedup_limit}. The serial part takes just as long however small the rest becomes.
      zh-Hans: 加速比为 {speedup}，再多也不会超过 {speedup_limit}。其余部分再怎么缩短，串行部分的时间都不变。
      zh-Hant: 加速比為 {speedup}，再多也不會超過 {speedup_limit}。其餘部分再怎麼縮短，循序部分的時間都不變。

  - title:
      en: A larger problem
      zh-Hans: 把问题变大
      zh-Hant: 把問題變大
    predict:
      en: Now the problem grows with the machine, and 5% of the time on 64 processors is serial. What is the speedup?
      zh-Hans: 现在问题随机器一起变大，在 64 个处理器上有 5% 的时间是串行的。加速比是多少？
      zh-Hant: 現在問題隨機器一起變大，在 64 個處理器上有 5% 的時間是循序的。加速比是多少？
    link: "#/speedup?model=gustafson&serial_fraction=0.05&processors=64"
    results:
      speedup: 60.85
    why:
      en: "{speedup}. This does not contradict Amdahl. The 5% is now a share of the parallel run, and would be a far smaller share of the same work on one processor."
      zh-Hans: "{speedup}。这与 Amdahl 定律并不矛盾：这里的 5% 是并行运行时间中的比例，同样的工作放到单处理器上，串行比例要小得多。"
      zh-Hant: "{speedup}。這與 Amdahl 定律並不矛盾：這裡的 5% 是平行執行時間中的比例，同樣的工作放到單一處理器上，循序比例要小得多。"
terms:
  - term:
      en: speedup
      zh-Hans: 加速比
      zh-Hant: 加速比
    meaning:
      en: The serial time divided by the parallel time.
      zh-Hans: 串行时间与并行时间之比。
      zh-Hant: 循序時間與平行時間之比。
  - term:
      en: efficiency
      zh-Hans: 效率
      zh-Hant: 效率
    meaning:
      en: The speedup divided by the number of processors.
      zh-Hans: 加速比除以处理器数。
      zh-Hant: 加速比除以處理器數。
  - term:
      en: recursive doubling
      zh-Hans: 递归倍增
      zh-Hant: 遞迴倍增
    meaning:
      en: Combining values at distances 1, 2, 4, …, which takes log₂N rounds.
      zh-Hans: 依次合并距离为 1、2、4…… 的值，共 log₂N 轮。
      zh-Hant: 依序合併距離為 1、2、4…… 的值，共 log₂N 輪。
  - term:
      en: Amdahl’s law
      zh-Hans: Amdahl 定律
      zh-Hant: Amdahl 定律
    aliases: [阿姆达尔定律, 阿姆達爾, 安達爾定律]
    meaning:
      en: For a fixed problem with a serial share s, the speedup never passes 1 / s.
      zh-Hans: 问题规模固定、串行比例为 s 时，加速比不会超过 1 / s。
      zh-Hant: 問題規模固定、循序比例為 s 時，加速比不會超過 1 / s。
  - term:
      en: Gustafson’s law
      zh-Hans: Gustafson 定律
      zh-Hant: Gustafson 定律
    aliases: [古斯塔夫森定律, 古斯塔夫松定律]
    meaning:
      en: If the problem grows with the P processors, the speedup is s + (1 − s)P.
      zh-Hans: 问题规模随 P 个处理器增长时，加速比为 s + (1 − s)P。
      zh-Hant: 問題規模隨 P 個處理器成長時，加速比為 s + (1 − s)P。
