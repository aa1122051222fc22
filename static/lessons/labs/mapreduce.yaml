topics:
  en: Map, shuffle and reduce, combiners, fault tolerance
  zh-Hans: 映射、混洗与归约，本地合并，容错
  zh-Hant: 映射、洗牌與歸約，本機合併，容錯
stops:
  - title:
      en: Every word travels
      zh-Hans: 每个词都要传送
      zh-Hant: 每個詞都要傳送
    predict:
      en: "`map` emits a pair for every word, and nothing combines them. How much of that must reach the reducers?"
      zh-Hans: "`map` 为每个词输出一个键值对，且不做本地合并。其中有多少必须送到归约任务？"
      zh-Hant: "`map` 為每個詞輸出一個鍵值對，且不做本機合併。其中有多少必須送到歸約任務？"
    link: "#/mapreduce?example=word-count&combiner=0&hide=working&step=10"
    results:
      bytes_mapped: 263
      bytes_shuffled: 263
    why:
      en: All of it. {bytes_mapped} bytes are mapped, and {bytes_shuffled} shuffled. The key picks the reducer, so all the pairs for one word meet in one place.
      zh-Hans: 全部。映射产生 {bytes_mapped} 字节，混洗也是 {bytes_shuffled} 字节。归约任务由键决定，所以同一个词的键值对都会汇到一处。
      zh-Hant: 全部。映射產生 {bytes_mapped} 位元組，洗牌也是 {bytes_shuffled} 位元組。歸約任務由鍵決定，所以同一個詞的鍵值對都會匯到一處。

  - title:
      en: Adding up at home
      zh-Hans: 先在本地求和
      zh-Hant: 先在本機加總
    predict:
      en: Now each map task sums its own counts first. What changes, the traffic or the answer?
      zh-Hans: 现在每个映射任务先把自己的计数加起来。变的是传输量，还是答案？
      zh-Hant: 現在每個映射任務先把自己的計數加起來。改變的是傳輸量，還是答案？
    link: "#/mapreduce?example=word-count&combiner=1&step=12"
    results:
      bytes_mapped: 263
      bytes_shuffled: 176
    why:
      en: Only the traffic, from {bytes_mapped} bytes to {bytes_shuffled}. Sums may be grouped in any way. Means may not, as the example of a wrong combiner shows.
      zh-Hans: 只有传输量，从 {bytes_mapped} 字节降到 {bytes_shuffled} 字节。求和可以任意分组，求平均却不行，可以看看本地合并出错的那个示例。
      zh-Hant: 只有傳輸量，從 {bytes_mapped} 位元組降到 {bytes_shuffled} 位元組。加總可以任意分組，求平均卻不行，可以看看本機合併出錯的那個範例。

  - title:
      en: A node dies
      zh-Hans: 一个结点失效
      zh-Hant: 一個節點故障
    predict:
      en: A node dies after it has finished a map task. Must that task run again?
      zh-Hans: 一个结点在完成映射任务之后失效了。这个任务还需要重做吗？
      zh-Hant: 一個節點在完成映射任務之後故障了。這個任務還需要重做嗎？
    link: "#/mapreduce?example=dead-node&step=12&tab=nodes"
    results:
      attempts.outcome=lost.outcome: lost
      attempts.outcome=lost.task: M1
      makespan: 69
    why:
      en: Yes. The output of {attempts.outcome=lost.task} was on that node, and a reducer had yet to fetch it. Another node makes it again, and the job ends at tick {makespan}.
      zh-Hans: 需要。{attempts.outcome=lost.task} 的输出存在该结点上，而归约任务还没取走。另一个结点把它重做一遍，作业在时刻 {makespan} 结束。
      zh-Hant: 需要。{attempts.outcome=lost.task} 的輸出存在該節點上，而歸約任務還沒取走。另一個節點把它重做一遍，工作在時刻 {makespan} 結束。
terms:
  - term:
      en: shuffle (MapReduce)
      zh-Hans: 混洗
      zh-Hant: 洗牌
    meaning:
      en: Bringing all the pairs with one key to one reducer.
      zh-Hans: 把键相同的键值对送到同一个归约任务。
      zh-Hant: 把鍵相同的鍵值對送到同一個歸約任務。
  - term:
      en: combiner
      zh-Hans: 本地合并
      zh-Hant: 本機合併
    meaning:
      en: A function that shrinks a map task’s output before it is sent.
      zh-Hans: 在发送之前先缩减映射任务输出的函数。
      zh-Hant: 在傳送之前先縮減映射任務輸出的函式。
  - term:
      en: backup task
      zh-Hans: 备份任务
      zh-Hant: 備援任務
    meaning:
      en: A second copy of a slow task, started on another node.
      zh-Hans: 在另一个结点上为缓慢的任务启动的副本。
      zh-Hant: 在另一個節點上為緩慢的任務啟動的副本。
  - term:
      en: map (MapReduce)
      zh-Hans: 映射
      zh-Hant: 映射
    meaning:
      en: The phase that turns each record of the input into pairs of a key and a value.
      zh-Hans: 把输入的每条记录变成若干键值对的阶段。
      zh-Hant: 把輸入的每筆記錄變成若干鍵值對的階段。
  - term:
      en: reduce (MapReduce)
      zh-Hans: 归约阶段
      zh-Hant: 歸約階段
    meaning:
      en: The phase that turns all the values of one key into that key’s answer.
      zh-Hans: 把同一个键的所有值合成该键结果的阶段。
      zh-Hant: 把同一個鍵的所有值合成該鍵結果的階段。
  - term:
      en: fault tolerance
      zh-Hans: 容错
      zh-Hant: 容錯
    meaning:
      en: Getting the right answer although machines fail, here by running their tasks again elsewhere.
      zh-Hans: 即使机器出故障也能得到正确结果；这里的做法是在别处重做它们的任务。
      zh-Hant: 即使機器故障也能得到正確結果；這裡的做法是在別處重做它們的任務。
