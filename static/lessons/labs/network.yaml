topics:
  en: Cube, PM2I, shuffle and butterfly functions
  zh-Hans: 立方体、PM2I、混洗和蝶式函数
  zh-Hant: 立方體、PM2I、洗牌與蝶形函數
stops:
  - title:
      en: The perfect shuffle
      zh-Hans: 均匀混洗
      zh-Hant: 完美洗牌
    predict:
      en: Of 16 lines, where does a shuffle send line 13? Write it in binary first.
      zh-Hans: 16 条线中，混洗把 13 号线送到哪里？先把它写成二进制。
      zh-Hant: 16 條線中，洗牌把 13 號線送到哪裡？先把它寫成二進位。
    link: "#/network?nodes=16&apply=shuffle&input=13"
    results:
      output: 11
    why:
      en: To line {output}. The shuffle rotates the address left by one bit, so the top bit of `1101` comes round to the bottom.
      zh-Hans: 送到 {output} 号线。混洗把地址循环左移一位，`1101` 的最高位转到了最低位。
      zh-Hant: 送到 {output} 號線。洗牌把位址向左旋轉一個位元，`1101` 的最高位元轉到了最低位元。

  - title:
      en: Order matters
      zh-Hans: 顺序有影响
      zh-Hant: 順序有影響
    predict:
      en: What is Cube₀(σ(13))? Is it the same as σ(Cube₀(13))?
      zh-Hans: Cube₀(σ(13)) 等于几？它与 σ(Cube₀(13)) 相同吗？
      zh-Hant: Cube₀(σ(13)) 等於多少？它和 σ(Cube₀(13)) 相同嗎？
    link: "#/network?nodes=16&apply=cube0(shuffle(13))"
    results:
      output: 10
    why:
      en: It is {output}. The inner function goes first, so the flipped bit stays at the bottom. In the other order the shuffle carries it up one place, and the answer differs.
      zh-Hans: 等于 {output}。内层函数先作用，所以被翻转的位留在最低位。顺序反过来，混洗会把它左移一位，结果就不同了。
      zh-Hant: 等於 {output}。內層函數先作用，所以被翻轉的位元留在最低位。順序反過來，洗牌會把它左移一位，結果就不同了。

  - title:
      en: Adding round a ring
      zh-Hans: 沿环相加
      zh-Hant: 沿著環相加
    predict:
      en: PM2₊₂ adds 2² modulo 16. Where does 13 go, and which lines does it visit if you keep going?
      zh-Hans: PM2₊₂ 是加 2² 再模 16。13 被送到哪里？反复作用会经过哪些线？
      zh-Hant: PM2₊₂ 是加 2² 再取模 16。13 會被送到哪裡？反覆作用會經過哪些線？
    link: "#/network?nodes=16&apply=pm2%2B2&input=13"
    results:
      output: 1
      cycles.1: [1, 5, 9, 13]
    why:
      en: To {output}. It stays in the cycle {cycles.1}, since adding 4 never changes the two low bits. Reaching the other lines takes PM2₊₀ or PM2₋₀ as well.
      zh-Hans: 送到 {output}。加 4 不会改变低两位，所以它始终在循环 {cycles.1} 之中。要到达其余所有的线，还需要 PM2₊₀ 或 PM2₋₀。
      zh-Hant: 送到 {output}。加 4 不會改變最低兩個位元，所以它始終在循環 {cycles.1} 之中。要到達其餘所有的線，還需要 PM2₊₀ 或 PM2₋₀。
terms:
  - term:
      en: interconnection function
      zh-Hans: 互连函数
      zh-Hant: 互連函數
    meaning:
      en: A rule that gives the output for each input’s number.
      zh-Hans: 由输入端编号得到输出端编号的规则。
      zh-Hant: 由輸入端編號得到輸出端編號的規則。
  - term:
      en: perfect shuffle
      zh-Hans: 均匀混洗
      zh-Hant: 完美洗牌
    aliases: [shuffle function, 混洗函数, 洗牌函數, 全混洗]
    meaning:
      en: The function that rotates an address left by one bit.
      zh-Hans: 把地址循环左移一位的函数。
      zh-Hant: 把位址向左旋轉一個位元的函數。
  - term:
      en: butterfly
      zh-Hans: 蝶式置换
      zh-Hant: 蝶形置換
    aliases: [butterfly function, 蝶式函数, 蝶形函數]
    meaning:
      en: The function that swaps an address’s top and bottom bits.
      zh-Hans: 把地址的最高位与最低位互换的函数。
      zh-Hant: 把位址的最高與最低位元互換的函數。
  - term:
      en: PM2I
      zh-Hans: 加减 2ⁱ 函数
      zh-Hant: 加減 2ⁱ 函數
    meaning:
      en: The functions that add or subtract a power of two, modulo the number of nodes.
      zh-Hans: 把编号加上或减去 2 的幂，再对结点数取模。
      zh-Hant: 把編號加上或減去 2 的次方，再對節點數取模。
  - term:
      en: cube function
      zh-Hans: 立方体函数
      zh-Hant: 立方體函數
    aliases: [cube, 立方体, 交换函数]
    meaning:
      en: The interconnection function that inverts one bit of a node’s number.
      zh-Hans: 把结点编号的某一位取反的互连函数。
      zh-Hant: 把節點編號的某一位元反相的互連函數。
