topics:
  en: Space-time diagrams, bottlenecks, reservation tables
  zh-Hans: 时空图、瓶颈段、预约表
  zh-Hant: 時空圖、瓶頸級、保留表
stops:
  - title:
      en: Filling up
      zh-Hans: 装满流水线
      zh-Hant: 填滿管線
    predict:
      en: Six tasks go through four stages of one cycle each. Is the speedup 4?
      zh-Hans: 6 个任务通过一条四段流水线，每段一拍。加速比是 4 吗？
      zh-Hant: 6 件工作通過一條四級管線，每級一個週期。加速比是 4 嗎？
    link: "#/pipeline?stages=1+1+1+1&tasks=6&step=5"
    results:
      speedup: 2.67
      serial_cycles: 24
      cycles: 9
    why:
      en: Only {speedup}, which is {serial_cycles} cycles over {cycles}. The first task takes four cycles and each later one adds one. The empty corners of the diagram shrink only with many tasks.
      zh-Hans: 只有 {speedup}，即 {serial_cycles} 拍除以 {cycles} 拍。第一个任务要四拍，之后每个多一拍。任务很多时，时空图两角的空白才可以忽略。
      zh-Hant: 只有 {speedup}，即 {serial_cycles} 除以 {cycles} 個週期。第一件工作要四個週期，之後每件多一個。工作很多時，時空圖兩角的空白才可以忽略。

  - title:
      en: Curing a bottleneck
      zh-Hans: 消除瓶颈
      zh-Hant: 消除瓶頸
    predict:
      en: The third stage now takes 3 cycles, but there are three copies of it. How often does a task come out?
      zh-Hans: 第三段改为 3 拍，但重复设置了三份。每隔多久流出一个任务？
      zh-Hant: 第三級改為 3 個週期，但重複配置了三份。每隔多久完成一件工作？
    link: "#/pipeline?stages=1+1+3+1&tasks=6&remedy=duplicate&step=6"
    results:
      interval: 1
      cycles: 11
    why:
      en: Every {interval} cycle, and all six take {cycles}. The copies take tasks in turn. With one copy, the slowest stage would set the pace for all.
      zh-Hans: 每 {interval} 拍一个，六个任务共 {cycles} 拍。三份部件轮流接收任务；若只有一份，整条流水线都得跟着最慢的一段走。
      zh-Hant: 每 {interval} 個週期一件，六件共 {cycles} 個週期。三份單元輪流接收工作；若只有一份，整條管線都得跟著最慢的一級走。

  - title:
      en: Stages that are used twice
      zh-Hans: 重复使用的段
      zh-Hant: 重複使用的級
    predict:
      en: A task uses one stage in cycles 1, 6 and 8, another in 2 and 4, and a third in 3, 5 and 7. Which gaps between tasks are forbidden?
      zh-Hans: 一个任务在第 1、6、8 拍使用第一段，第 2、4 拍使用第二段，第 3、5、7 拍使用第三段。哪些启动间隔是禁止的？
      zh-Hant: 一件工作在第 1、6、8 週期使用第一級，第 2、4 週期使用第二級，第 3、5、7 週期使用第三級。哪些啟動間隔是禁止的？
    link: "#/pipeline?example=table&step=11"
    results:
      forbidden: [2, 4, 5, 7]
      collision_vector: "1011010"
      minimum_average_latency: 3
    why:
      en: "{forbidden}, the distances between marks in a row. They make the collision vector {collision_vector}, and the best cycle in its state diagram starts a task every {minimum_average_latency} cycles."
      zh-Hans: "{forbidden}，即同一行中各标记之间的距离。由此得到冲突向量 {collision_vector}，状态图中的最优循环每 {minimum_average_latency} 拍启动一个任务。"
      zh-Hant: "{forbidden}，即同一列中各標記之間的距離。由此得到碰撞向量 {collision_vector}，狀態圖中的最佳循環每 {minimum_average_latency} 個週期啟動一件工作。"
terms:
  - term:
      en: pipeline
      zh-Hans: 流水线
      zh-Hant: 管線
    meaning:
      en: A chain of stages that work on different tasks at the same time.
      zh-Hans: 一串同时处理不同任务的功能段。
      zh-Hant: 一串同時處理不同工作的功能級。
  - term:
      en: throughput
      zh-Hans: 吞吐率
      zh-Hant: 產出率
    meaning:
      en: The tasks finished in a unit of time.
      zh-Hans: 单位时间内完成的任务数。
      zh-Hant: 單位時間內完成的工作數。
  - term:
      en: reservation table
      zh-Hans: 预约表
      zh-Hant: 保留表
    meaning:
      en: A chart of which stage one task uses in each cycle.
      zh-Hans: 标出一个任务在每一拍使用哪一段的表。
      zh-Hant: 標出一件工作在每個週期使用哪一級的表。
  - term:
      en: collision vector
      zh-Hans: 冲突向量
      zh-Hant: 碰撞向量
    meaning:
      en: A bit for each gap between two tasks, set if that gap makes them collide.
      zh-Hans: 每种启动间隔对应一位，会引起冲突的为 1。
      zh-Hant: 每種啟動間隔對應一個位元，會引起碰撞的為 1。
  - term:
      en: space-time diagram
      zh-Hans: 时空图
      zh-Hant: 時空圖
    meaning:
      en: A chart of which task is in each stage of a pipeline at each moment.
      zh-Hans: 表示每一时刻流水线各段中是哪个任务的图。
      zh-Hant: 表示每一時刻管線各級中是哪個工作的圖。
  - term:
      en: bottleneck
      zh-Hans: 瓶颈段
      zh-Hant: 瓶頸級
    meaning:
      en: The slowest stage of a pipeline, which sets the interval between tasks.
      zh-Hans: 流水线中最慢的一段，它决定任务之间的间隔。
      zh-Hant: 管線中最慢的一級，它決定工作之間的間隔。
