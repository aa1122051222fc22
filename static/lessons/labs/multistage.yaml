topics:
  en: Omega, cube and Beneš networks, blocking
  zh-Hans: Omega、多级立方体和 Beneš 网络，阻塞
  zh-Hant: Omega、多級立方體與 Beneš 網路，阻塞
stops:
  - title:
      en: Two words, one wire
      zh-Hans: 两个请求，一条线
      zh-Hant: 兩個請求，一條線
    predict:
      en: In an Omega network, input 5 sends to 0 and input 7 to 1. The outputs differ. Can both go at once?
      zh-Hans: Omega 网络中，输入 5 送往 0，输入 7 送往 1。输出端不同，它们能同时通过吗？
      zh-Hant: Omega 網路中，輸入 5 送往 0，輸入 7 送往 1。輸出端不同，它們能同時通過嗎？
    link: "#/multistage?network=omega&nodes=8&permutation=5-%3E0,7-%3E1&step=2"
    results:
      passes: 2
      conflicts.0.stage: 1
    why:
      en: No, they take {passes} passes. The destination’s bits fix each path, and in stage {conflicts.0.stage} both want the upper output of one switch. That is blocking.
      zh-Hans: 不能，要分 {passes} 趟。路径由目的地址的各位唯一确定，两者在第 {conflicts.0.stage} 级争用同一个开关的上输出端，这就是阻塞。
      zh-Hant: 不能，要分 {passes} 趟。路徑由目的位址的各個位元唯一決定，兩者在第 {conflicts.0.stage} 級爭用同一個開關的上輸出端，這就是阻塞。

  - title:
      en: Other wiring
      zh-Hans: 换一种连线
      zh-Hant: 換一種接線
    predict:
      en: The multistage cube has just as many switches. Does the same pair block there?
      zh-Hans: 多级立方体网络的开关数完全一样。同样这两个请求在那里会阻塞吗？
      zh-Hant: 多級立方體網路的開關數完全一樣。同樣這兩個請求在那裡會阻塞嗎？
    link: "#/multistage?network=cube&nodes=8&permutation=5-%3E0,7-%3E1"
    results:
      passes: 1
    why:
      en: It needs only {passes} pass. The cube settles the lowest bit first, which parts the two at once. It is Omega’s mirror image, so it blocks the reverse pair, 0→5 with 1→7.
      zh-Hans: 只需 {passes} 趟。立方体网络先确定最低位，两者一开始就分开了。它是 Omega 的镜像，所以会阻塞反方向的 0→5 和 1→7。
      zh-Hant: 只需 {passes} 趟。立方體網路先決定最低位元，兩者一開始就分開了。它是 Omega 的鏡像，所以會阻塞反方向的 0→5 和 1→7。

  - title:
      en: A network that passes everything
      zh-Hans: 什么都能通过的网络
      zh-Hant: 什麼都能通過的網路
    predict:
      en: Bit reversal blocks in Omega. A Beneš network has 5 stages instead of 3. How many passes does it need?
      zh-Hans: 位序颠倒在 Omega 中会阻塞。Beneš 网络有 5 级而不是 3 级，它需要几趟？
      zh-Hant: 位元反轉在 Omega 中會阻塞。Beneš 網路有 5 級而不是 3 級，它需要幾趟？
    link: "#/multistage?network=benes&nodes=8&permutation=reverse"
    results:
      passes: 1
    why:
      en: "{passes}, as for every permutation. The extra stages give each word a choice of paths, but the choices must be made together, with the whole permutation known."
      zh-Hans: "{passes} 趟，任何置换都是如此。多出的两级让每个请求有多条路径可选，但必须知道整个置换，统一安排。"
      zh-Hant: "{passes} 趟，任何置換都是如此。多出的兩級讓每個請求有多條路徑可選，但必須知道整個置換，統一安排。"
terms:
  - term:
      en: Omega network
      zh-Hans: Omega 网络
      zh-Hant: Omega 網路
    meaning:
      en: log₂N stages, each a shuffle and a column of 2 × 2 switches.
      zh-Hans: 共 log₂N 级，每级由一次混洗和一列 2 × 2 开关组成。
      zh-Hant: 共 log₂N 級，每級由一次洗牌和一排 2 × 2 開關組成。
  - term:
      en: blocking
      zh-Hans: 阻塞
      zh-Hant: 阻塞
    meaning:
      en: Two requests for different outputs need the same link inside a network.
      zh-Hans: 去往不同输出端的两个请求争用网络内部的同一条链路。
      zh-Hant: 前往不同輸出端的兩個請求爭用網路內部的同一條鏈路。
  - term:
      en: crossbar
      zh-Hans: 交叉开关
      zh-Hant: 縱橫式交換器
    meaning:
      en: A network with a switch point for every input and output pair.
      zh-Hans: 每一对输入和输出之间都有一个开关点的网络。
      zh-Hant: 每一對輸入和輸出之間都有一個交叉點的網路。
  - term:
      en: multistage network
      zh-Hans: 多级互连网络
      zh-Hant: 多級互連網路
    aliases: [dynamic network, 动态互连网络]
    meaning:
      en: A network of several columns of small switches, which are set anew for each set of connections.
      zh-Hans: 由若干级小开关组成的网络，每组连接都重新设置开关。
      zh-Hant: 由若干級小開關組成的網路，每組連接都重新設定開關。
  - term:
      en: multistage cube network
      zh-Hans: 多级立方体网络
      zh-Hant: 多級立方體網路
    aliases: [cube network, 多级立方体, STARAN]
    meaning:
      en: A multistage network in which each stage can invert one bit of the address.
      zh-Hans: 每一级可以把地址的一位取反的多级网络。
      zh-Hant: 每一級可以把位址的一個位元反相的多級網路。
  - term:
      en: Beneš network
      zh-Hans: Beneš 网络
      zh-Hant: Beneš 網路
    meaning:
      en: A network of 2 log₂N − 1 stages that can make any permutation in one pass.
      zh-Hans: 有 2 log₂N − 1 级、一次通过就能实现任意置换的网络。
      zh-Hant: 有 2 log₂N − 1 級、一次通過就能實現任意置換的網路。
