topics:
  en: Redundant switches, bandwidth, grid scheduling
  zh-Hans: 冗余交换机、带宽、网格调度
  zh-Hant: 備援交換器、頻寬、網格排程
stops:
  - title:
      en: Losing a switch
      zh-Hans: 失去一台交换机
      zh-Hant: 失去一台交換器
    predict:
      en: Each of 64 racks has two links of 1 Gb/s to each of two switches. One switch fails. How many racks are cut off?
      zh-Hans: 64 个机架各用两条 1 Gb/s 链路连到两台交换机中的每一台。一台交换机坏了，有多少机架会失联？
      zh-Hant: 64 個機架各用兩條 1 Gb/s 鏈路連到兩台交換器中的每一台。一台交換器壞了，有多少機架會失聯？
    link: "#/cluster?example=switch-lost&hide=reach"
    results:
      reachable: 63
      bandwidth: 2000
      rack_bandwidth: 4000
    why:
      en: None. A rack still reaches all {reachable} others, but at {bandwidth} Mb/s instead of {rack_bandwidth}. The second switch turns an outage into a slowdown.
      zh-Hans: 一个也没有。每个机架仍能到达其余 {reachable} 个，只是带宽从 {rack_bandwidth} Mb/s 降到 {bandwidth} Mb/s。第二台交换机把中断变成了降速。
      zh-Hant: 一個也沒有。每個機架仍能到達其餘 {reachable} 個，只是頻寬從 {rack_bandwidth} Mb/s 降到 {bandwidth} Mb/s。第二台交換器把中斷變成了降速。

  - title:
      en: The narrowest place
      zh-Hans: 最窄的地方
      zh-Hant: 最窄的地方
    predict:
      en: With nothing broken, a rack sends to the Internet over an OC-48 line. Can it use all four of its links in full?
      zh-Hans: 一切正常时，一个机架经 OC-48 线路向互联网发送数据。它的四条链路都能跑满吗？
      zh-Hant: 一切正常時，一個機架經 OC-48 線路向網際網路傳送資料。它的四條鏈路都能跑滿嗎？
    link: "#/cluster?example=internet"
    results:
      rack_bandwidth: 4000
      bandwidth: 2488
    why:
      en: No. The rack could send {rack_bandwidth} Mb/s, but the line carries {bandwidth}. A flow is only as large as the narrowest cut across its paths.
      zh-Hans: 不能。机架能发送 {rack_bandwidth} Mb/s，线路却只能承载 {bandwidth} Mb/s。最大流量等于所有路径上最窄的那个割。
      zh-Hant: 不能。機架能送出 {rack_bandwidth} Mb/s，線路卻只能承載 {bandwidth} Mb/s。最大流量等於所有路徑上最窄的那個切割。

  - title:
      en: Fast but far away
      zh-Hans: 快，但是远
      zh-Hant: 快，但是遠
    predict:
      en: Jobs with much data and little work go to the fastest idle machine, wherever it is. Does that beat staying at home?
      zh-Hans: 数据多、计算少的作业总是被送到最快的空闲机器上，不管它在哪里。这比留在本地更好吗？
      zh-Hant: 資料多、計算少的工作總是被送到最快的閒置機器上，不管它在哪裡。這比留在本地更好嗎？
    link: "#/cluster?example=data-heavy&policy=fastest&step=13"
    results:
      makespan: 980.33
      policies.home.makespan: 140.1
      megabytes_sent: 12506
    why:
      en: No. It takes {makespan} s, against {policies.home.makespan} s at home. Sending {megabytes_sent} MB costs more than the faster machines save.
      zh-Hans: 不。它要 {makespan} s，留在本地只要 {policies.home.makespan} s。传送 {megabytes_sent} MB 的代价超过了快机器省下的时间。
      zh-Hant: 不。它要 {makespan} s，留在本地只要 {policies.home.makespan} s。傳送 {megabytes_sent} MB 的代價超過了快機器省下的時間。
terms:
  - term:
      en: cluster
      zh-Hans: 集群
      zh-Hant: 叢集
    meaning:
      en: Whole computers in one place, joined by a network to work as one.
      zh-Hans: 同处一地、经网络连成一体的多台完整计算机。
      zh-Hant: 同處一地、經網路連成一體的多台完整電腦。
  - term:
      en: grid computing
      zh-Hans: 网格计算
      zh-Hant: 網格運算
    meaning:
      en: Running jobs on unlike machines that distant owners lend.
      zh-Hans: 利用各地所有者借出的异构机器运行作业。
      zh-Hant: 利用各地擁有者借出的異質機器執行工作。
  - term:
      en: makespan
      zh-Hans: 总完成时间
      zh-Hant: 總完成時間
    meaning:
      en: The time from the start until the last job is done.
      zh-Hans: 从开始到最后一个作业完成的时间。
      zh-Hant: 從開始到最後一件工作完成的時間。
  - term:
      en: redundant switch
      zh-Hans: 冗余交换机
      zh-Hant: 備援交換器
    aliases: [redundancy]
    meaning:
      en: A second switch that every rack is also wired to, so that no one switch can cut a rack off.
      zh-Hans: 每个机架同时接入的另一台交换机，这样一台交换机出故障不会使机架断开。
      zh-Hant: 每個機架同時接上的另一台交換器，這樣一台交換器故障不會使機架斷線。
  - term:
      en: grid scheduling
      zh-Hans: 网格调度
      zh-Hant: 網格排程
    meaning:
      en: Choosing a lent machine for each job, weighing its speed against the time to send the data there.
      zh-Hans: 为每个作业选择借来的机器，要权衡机器的速度和传送数据的时间。
      zh-Hant: 為每個工作選擇借來的機器，要權衡機器的速度與傳送資料的時間。
