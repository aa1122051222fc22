topics:
  en: Interleaving, stride, conflict-free access
  zh-Hans: 低位交叉存储、步长、无冲突访问
  zh-Hant: 交錯式記憶體、步幅、無衝突存取
stops:
  - title:
      en: The worst stride
      zh-Hans: 最坏的步长
      zh-Hant: 最差的步幅
    predict:
      en: There are 8 banks, each busy for 6 cycles after a request, and the latency is 12. How long do 64 words take with a stride of 8?
      zh-Hans: 有 8 个存储体，每次访问后忙 6 个周期，延迟为 12 个周期。以步长 8 读 64 个字要多久？
      zh-Hant: 有 8 個記憶庫，每次存取後忙碌 6 個週期，延遲為 12。以步幅 8 讀取 64 個字組要多久？
    link: "#/banks?banks=8&busy=6&latency=12&n=64&stride=8&hide=bandwidth&step=33"
    results:
      cycles: 391
    why:
      en: 12 + 1 + 63 × 6 = {cycles} cycles. Every word is in the same bank, so each request waits for the one before, and the other banks do nothing.
      zh-Hans: 12 + 1 + 63 × 6 = {cycles} 个周期。所有字都在同一个存储体中，每个请求都得等前一个，其余存储体全部闲置。
      zh-Hant: 12 + 1 + 63 × 6 = {cycles} 個週期。所有字組都在同一個記憶庫，每個請求都得等前一個，其餘記憶庫全部閒置。

  - title:
      en: A longer stride
      zh-Hans: 更长的步长
      zh-Hant: 更長的步幅
    predict:
      en: Now the stride is 9. Is that slower still?
      zh-Hans: 把步长改为 9，会更慢吗？
      zh-Hant: 把步幅改為 9，會更慢嗎？
    link: "#/banks?banks=8&busy=6&latency=12&n=64&stride=9"
    results:
      cycles: 76
      stalls: 0
    why:
      en: No, it takes {cycles} cycles, with {stalls} stalls. What counts is banks ÷ gcd(stride, banks), the number of banks in use. Here all 8 take turns, and each is free before its next.
      zh-Hans: 不会，只要 {cycles} 个周期，停顿 {stalls} 个周期。关键是实际用到的体数，即体数 ÷ gcd(步长, 体数)。这里 8 个体轮流工作，再次轮到时早已空闲。
      zh-Hant: 不會，只要 {cycles} 個週期，停頓 {stalls} 次。關鍵是實際用到的庫數，即庫數 ÷ gcd(步幅, 庫數)。這裡 8 個記憶庫輪流工作，再輪到時早已空閒。

  - title:
      en: Skewed storage
      zh-Hans: 错位存放
      zh-Hant: 錯位存放
    predict:
      en: Each row of an 8 × 8 matrix starts one bank further on. Which of a row, a column and the two diagonals can be read in one cycle?
      zh-Hans: 8 × 8 矩阵的每一行都比上一行错开一个存储体。行、列和两条对角线中，哪些能在一个周期内读出？
      zh-Hant: 8 × 8 矩陣的每一列都比上一列錯開一個記憶庫。列、行和兩條對角線中，哪些能在一個週期內讀出？
    link: "#/banks?mode=matrix&mapping=skewed&banks=8&size=8&line=column"
    results:
      cycles_by_line.row: 1
      cycles_by_line.column: 1
      cycles_by_line.diagonal: 2
      cycles_by_line.antidiagonal: 8
      fewest_banks: 11
    why:
      en: A row takes {cycles_by_line.row} and a column {cycles_by_line.column}, but the diagonal takes {cycles_by_line.diagonal} and the antidiagonal {cycles_by_line.antidiagonal}. A linear skew needs {fewest_banks} banks to serve all four at once.
      zh-Hans: 行要 {cycles_by_line.row} 个周期，列要 {cycles_by_line.column} 个周期，但主对角线要 {cycles_by_line.diagonal} 个周期，副对角线要 {cycles_by_line.antidiagonal} 个周期。线性错位至少要 {fewest_banks} 个体，才能让四者都无冲突。
      zh-Hant: 列要 {cycles_by_line.row} 個週期，行要 {cycles_by_line.column} 個，但主對角線要 {cycles_by_line.diagonal} 個，反對角線要 {cycles_by_line.antidiagonal} 個。線性錯位至少要 {fewest_banks} 個記憶庫，四者才都沒有衝突。
terms:
  - term:
      en: memory bank
      zh-Hans: 存储体
      zh-Hant: 記憶庫
    meaning:
      en: A part of memory that can serve a request independently of the others.
      zh-Hans: 存储器中能独立响应请求的一部分。
      zh-Hant: 記憶體中能獨立回應請求的一部分。
  - term:
      en: interleaving
      zh-Hans: 交叉存储
      zh-Hant: 交錯存放
    aliases: [低位交叉存储, 交錯式記憶體, interleaved memory]
    meaning:
      en: Putting consecutive addresses in different banks.
      zh-Hans: 把连续的地址依次放在不同的存储体中。
      zh-Hant: 把連續的位址依序放在不同的記憶庫中。
  - term:
      en: stride
      zh-Hans: 步长
      zh-Hant: 步幅
    meaning:
      en: The distance in memory from one element of a vector to the next.
      zh-Hans: 向量中相邻元素在存储器中的距离。
      zh-Hant: 向量中相鄰元素在記憶體中的距離。
  - term:
      en: bank conflict
      zh-Hans: 存储体冲突
      zh-Hant: 記憶庫衝突
    meaning:
      en: Requests that must take turns because they need the same bank.
      zh-Hans: 多个请求落在同一个存储体上，只能排队。
      zh-Hant: 多個請求落在同一個記憶庫上，只能排隊。
  - term:
      en: skewed storage
      zh-Hans: 错位存放
      zh-Hant: 錯位存放
    meaning:
      en: Starting each row of a matrix in another bank, to spread its columns out.
      zh-Hans: 让矩阵各行从不同的存储体开始，使同一列的元素分散开。
      zh-Hant: 讓矩陣各列從不同的記憶庫開始，使同一行的元素分散開。
  - term:
      en: parallel memory
      zh-Hans: 并行存储器
      zh-Hant: 平行記憶體
    aliases: [多体存储器]
    meaning:
      en: A memory made of banks that work at the same time, so that it gives several words in one access time.
      zh-Hans: 由同时工作的多个存储体组成的存储器，一个存取周期能给出多个字。
      zh-Hant: 由同時工作的多個記憶庫組成的記憶體，一個存取週期能給出多個字組。
  - term:
      en: conflict-free access
      zh-Hans: 无冲突访问
      zh-Hant: 無衝突存取
    meaning:
      en: An access in which every word comes from a different bank, so that none waits.
      zh-Hans: 每个字都来自不同存储体的访问，因此无需等待。
      zh-Hant: 每個字組都來自不同記憶庫的存取，因此不必等待。
