topics:
  en: Odd-even transposition, Batcher’s merge, sorting on a mesh
  zh-Hans: 奇偶交换排序、Batcher 合并、网格排序
  zh-Hant: 奇偶交換排序、Batcher 合併、網格排序
stops:
  - title:
      en: Neighbours only
      zh-Hans: 只与邻居交换
      zh-Hant: 只與鄰居交換
    predict:
      en: Six PEs hold 6 5 4 3 2 1. Odd and even pairs of neighbours take turns to compare and exchange. How many rounds sort them?
      zh-Hans: 六个 PE 存着 6 5 4 3 2 1，奇数对和偶数对的邻居轮流比较并交换。几轮才能排好？
      zh-Hant: 六個 PE 存著 6 5 4 3 2 1，奇數對和偶數對的鄰居輪流比較並交換。幾輪才能排好？
    link: "#/sort?algorithm=odd-even&values=6+5+4+3+2+1&step=6"
    results:
      compare_steps: 6
      routing_steps: 12
    why:
      en: "{compare_steps}, as many as there are values. Step back once to see the last still at work. Each round sends values out and back, which makes {routing_steps} routing steps."
      zh-Hans: "{compare_steps} 轮，与数的个数相同。后退一步，可以看到最后一轮仍有交换。每轮数据一去一回，共 {routing_steps} 个寻径步。"
      zh-Hant: "{compare_steps} 輪，與數值的個數相同。後退一步，可以看到最後一輪仍有交換。每輪資料一去一回，共 {routing_steps} 個路由步。"

  - title:
      en: Few comparisons, many moves
      zh-Hans: 比较少，移动多
      zh-Hant: 比較少，移動多
    predict:
      en: Batcher’s method merges two sorted lists of four on a line of PEs. Which takes more steps, comparing or routing?
      zh-Hans: 用 Batcher 方法在一排 PE 上合并两个各含四个数的有序表。比较和寻径，哪个步数多？
      zh-Hant: 用 Batcher 方法在一排 PE 上合併兩個各含四個數的已排序串列。比較和路由，哪個步數多？
    link: "#/sort?algorithm=batcher&values=2+3+5+8+1+4+6+7&hide=steps,speedup&step=7"
    results:
      routing_steps: 22
      compare_steps: 3
    why:
      en: Routing, by {routing_steps} to {compare_steps}. Comparisons grow only as log₂N, but on a line every shuffle must be built from exchanges between neighbours.
      zh-Hans: 寻径多，是 {routing_steps} 步对 {compare_steps} 步。比较步数只按 log₂N 增长，但在线性阵列上，每次混洗都得靠相邻交换来完成。
      zh-Hant: 路由多，是 {routing_steps} 步對 {compare_steps} 步。比較步數只依 log₂N 成長，但在線性陣列上，每次洗牌都得靠相鄰交換來完成。

  - title:
      en: A second dimension
      zh-Hans: 多一个维度
      zh-Hant: 多一個維度
    predict:
      en: On a line, merging 16 values takes 4N − 2 log₂N − 4 routing steps. Does a 4 × 4 mesh do better?
      zh-Hans: 在线性阵列上合并 16 个数要 4N − 2 log₂N − 4 个寻径步。4 × 4 的网格会更快吗？
      zh-Hant: 在線性陣列上合併 16 個數要 4N − 2 log₂N − 4 個路由步。4 × 4 的網格會更快嗎？
    link: "#/sort?example=mesh-merge&step=12"
    results:
      routing_steps: 26
      compare_steps: 6
    why:
      en: Yes, with {routing_steps} routing steps and {compare_steps} comparisons. All rows shuffle at once, and each is only √N long. The result lies in snake order.
      zh-Hans: 会，只要 {routing_steps} 个寻径步和 {compare_steps} 个比较步。各行同时混洗，而每行只有 √N 长。结果按蛇形顺序排列。
      zh-Hant: 會，只要 {routing_steps} 個路由步和 {compare_steps} 個比較步。各列同時洗牌，而每列只有 √N 長。結果依蛇形順序排列。
terms:
  - term:
      en: compare-exchange
      zh-Hans: 比较交换
      zh-Hant: 比較交換
    meaning:
      en: Comparing two values, and swapping them if they are out of order.
      zh-Hans: 比较两个数，顺序不对就互换。
      zh-Hant: 比較兩個數，順序不對就互換。
  - term:
      en: odd-even merge
      zh-Hans: 奇偶合并
      zh-Hant: 奇偶合併
    aliases: [Batcher’s merge, Batcher 合并, 奇偶归并]
    meaning:
      en: Batcher’s merge, which treats odd and even places apart and then compares neighbours.
      zh-Hans: Batcher 的合并法：奇、偶位置分别合并，再比较相邻元素。
      zh-Hant: Batcher 的合併法：奇、偶位置分別合併，再比較相鄰元素。
  - term:
      en: snake order
      zh-Hans: 蛇形顺序
      zh-Hant: 蛇形順序
    meaning:
      en: An order on a mesh in which every second row runs backwards.
      zh-Hans: 网格上每隔一行就反向的排列顺序。
      zh-Hant: 網格上每隔一列就反向的排列順序。
  - term:
      en: parallel algorithm
      zh-Hans: 并行算法
      zh-Hant: 平行演算法
    aliases: [algorithm, 算法, 演算法]
    meaning:
      en: A method that does many operations in each step. Its cost counts the moving of data as well as the computing.
      zh-Hans: 每一步同时做许多运算的算法。它的代价既包括计算，也包括数据的移动。
      zh-Hant: 每一步同時做許多運算的演算法。它的代價既包括計算，也包括資料的移動。
  - term:
      en: odd-even transposition sort
      zh-Hans: 奇偶交换排序
      zh-Hant: 奇偶交換排序
    meaning:
      en: Sorting N values on a line in N rounds, which compare the odd and the even pairs of neighbours by turns.
      zh-Hans: 轮流比较奇数位和偶数位上的相邻元素对，用 N 轮排好一行 N 个数。
      zh-Hant: 輪流比較奇數位與偶數位上的相鄰元素對，用 N 輪排好排成一線的 N 個數。
  - term:
      en: mesh sort
      zh-Hans: 网格排序
      zh-Hant: 網格排序
    meaning:
      en: Sorting one value on each node of a mesh, by exchanges along its rows and columns.
      zh-Hans: 网格的每个结点放一个数，沿行和列交换来完成排序。
      zh-Hant: 網格的每個節點放一個數，沿列與行交換來完成排序。
