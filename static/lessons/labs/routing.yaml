topics:
  en: Static networks, distance, diameter
  zh-Hans: 静态互连网络、距离、网络直径
  zh-Hant: 靜態互連網路、距離、網路直徑
stops:
  - title:
      en: The short way round
      zh-Hans: 绕过边界更近
      zh-Hant: 繞過邊界更近
    predict:
      en: In Illiac IV, node i is linked to i ± 1 and i ± 8, modulo 64. How many steps take a word from 0 to 45? Run it, then play.
      zh-Hans: Illiac IV 中，结点 i 与 i ± 1、i ± 8（模 64）相连。一个字从 0 传到 45 要几步？运行后点击播放。
      zh-Hant: Illiac IV 中，節點 i 與 i ± 1、i ± 8（模 64）相連。一個字組從 0 傳到 45 要幾步？執行後按下播放。
    link: "#/routing?topology=illiac&nodes=64&from=0&to=45&beside=mesh&step=10&hide=diameter,figures"
    results:
      distance: 5
      beside.distance: 10
    why:
      en: It takes {distance}. Going forward by 45 is going back by 19, which is 8 + 8 + 1 + 1 + 1. The open mesh has no links round its edges, and needs {beside.distance}.
      zh-Hans: 只要 {distance} 步。前进 45 等于后退 19，即 8 + 8 + 1 + 1 + 1。普通网格的边界不相连，需要 {beside.distance} 步。
      zh-Hant: 只要 {distance} 步。前進 45 等於後退 19，即 8 + 8 + 1 + 1 + 1。開放網格的邊界不相連，需要 {beside.distance} 步。

  - title:
      en: The worst case
      zh-Hans: 最坏情况
      zh-Hant: 最壞情況
    predict:
      en: A torus closes each row on itself. Illiac IV joins each row to the next. Which has the smaller diameter?
      zh-Hans: 环形网格把每一行首尾相接，Illiac IV 则把行尾接到下一行行首。哪个的直径更小？
      zh-Hant: 環面網格把每一列首尾相接，Illiac IV 則把列尾接到下一列開頭。哪一個的直徑比較小？
    link: "#/routing?topology=illiac&nodes=64&from=0&to=36&beside=torus&step=8"
    results:
      diameter: 7
      beside.diameter: 8
    why:
      en: Illiac IV has {diameter}, and the torus {beside.diameter}. A step off the end of a row also changes the row, so one link does the work of two.
      zh-Hans: Illiac IV 的直径是 {diameter}，环形网格是 {beside.diameter}。跨出行尾的那一步同时换了行，一条链路顶两条用。
      zh-Hant: Illiac IV 的直徑是 {diameter}，環面網格是 {beside.diameter}。跨出列尾的那一步同時換了列，一條鏈路抵兩條用。

  - title:
      en: More links, fewer steps
      zh-Hans: 链路越多，步数越少
      zh-Hant: 鏈路越多，步數越少
    predict:
      en: In a hypercube, a link flips one bit of the address. 45 is `101101`. How far is it from 0?
      zh-Hans: 超立方体的每条链路翻转地址中的一位。45 即 `101101`，它离 0 有多远？
      zh-Hant: 超立方體的每條鏈路翻轉位址中的一個位元。45 即 `101101`，它離 0 有多遠？
    link: "#/routing?topology=hypercube&nodes=64&from=0&to=45&beside=ring&step=19"
    results:
      distance: 4
      diameter: 6
      beside.diameter: 32
      degree: 6
      beside.degree: 2
    why:
      en: "{distance} steps, one for each bit that differs. No pair is more than {diameter} apart, against {beside.diameter} on a ring. The price is {degree} links at each node instead of {beside.degree}."
      zh-Hans: "{distance} 步，每个不同的位走一步。任意两点最多相距 {diameter} 步，而环是 {beside.diameter} 步。代价是每个结点要 {degree} 条链路，而不是 {beside.degree} 条。"
      zh-Hant: "{distance} 步，每個不同的位元走一步。任兩點最多相距 {diameter} 步，而環是 {beside.diameter} 步。代價是每個節點要 {degree} 條鏈路，而不是 {beside.degree} 條。"
terms:
  - term:
      en: topology
      zh-Hans: 拓扑结构
      zh-Hant: 拓樸
    meaning:
      en: The pattern of links between a network’s nodes.
      zh-Hans: 网络中各结点之间的连接方式。
      zh-Hant: 網路中各節點之間的連接方式。
  - term:
      en: routing
      zh-Hans: 寻径
      zh-Hant: 路由
    aliases: [路由]
    meaning:
      en: Choosing the links that take data from one node to another.
      zh-Hans: 为数据选择从一个结点到另一个结点的路径。
      zh-Hant: 為資料選擇從一個節點到另一個節點的路徑。
  - term:
      en: diameter
      zh-Hans: 直径
      zh-Hant: 直徑
    aliases: [网络直径, 網路直徑]
    meaning:
      en: The most steps that a shortest path between two nodes can take.
      zh-Hans: 任意两个结点之间最短路径长度的最大值。
      zh-Hant: 任兩個節點之間最短路徑長度的最大值。
  - term:
      en: torus
      zh-Hans: 环形网格
      zh-Hant: 環面網格
    meaning:
      en: A mesh in which each row and each column is closed into a ring.
      zh-Hans: 每行、每列都首尾相接的网格。
      zh-Hant: 每列、每行都首尾相接的網格。
  - term:
      en: hypercube
      zh-Hans: 超立方体
      zh-Hant: 超立方體
    meaning:
      en: A network that links nodes whose numbers differ in one bit.
      zh-Hans: 编号只差一位的结点彼此相连的网络。
      zh-Hant: 編號只差一個位元的節點彼此相連的網路。
  - term:
      en: interconnection network
      zh-Hans: 互连网络
      zh-Hant: 互連網路
    aliases: [互联网络]
    meaning:
      en: The links and switches that carry data between processors, or between processors and memories.
      zh-Hans: 在处理器之间、或处理器与存储器之间传送数据的链路和开关。
      zh-Hant: 在處理器之間、或處理器與記憶體之間傳送資料的鏈路與開關。
  - term:
      en: static network
      zh-Hans: 静态互连网络
      zh-Hant: 靜態互連網路
    aliases: [静态网络]
    meaning:
      en: A network whose links join fixed pairs of nodes, with no switches to set.
      zh-Hans: 链路固定连接各对结点、没有开关可设置的网络。
      zh-Hant: 鏈路固定連接各對節點、沒有開關可設定的網路。
  - term:
      en: distance
      zh-Hans: 距离
      zh-Hant: 距離
    meaning:
      en: The fewest links that a word must cross to go from one node to another.
      zh-Hans: 一个字从一个结点到另一个结点至少要经过的链路数。
      zh-Hant: 一個字組從一個節點到另一個節點至少要經過的鏈路數。
