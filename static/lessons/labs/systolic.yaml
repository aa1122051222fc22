topics:
  en: Data flow, matrix products, utilisation
  zh-Hans: 数据流动、矩阵乘法、利用率
  zh-Hant: 資料流動、矩陣乘法、使用率
stops:
  - title:
      en: A line of cells
      zh-Hans: 一排单元
      zh-Hant: 一排單元
    predict:
      en: Four cells multiply a 4 × 4 matrix by a vector. Each sum moves one cell a step. When is the last result finished?
      zh-Hans: 四个单元计算 4 × 4 矩阵与向量之积，每个部分和每步前进一个单元。最后一个结果在第几步完成？
      zh-Hant: 四個單元計算 4 × 4 矩陣與向量的乘積，每個部分和每步前進一個單元。最後一個結果在第幾步完成？
    link: "#/systolic?design=matrix-vector&data=symbols&m=4&k=4&step=4"
    results:
      steps: 7
      finished_at: [4, 5, 6, 7]
    why:
      en: At step {steps}. The results come at steps {finished_at}. Each column enters a step later than the one before, just as the sum that needs it arrives.
      zh-Hans: 第 {steps} 步。各结果依次在第 {finished_at} 步完成。每一列比前一列晚一步进入，恰好遇上需要它的部分和。
      zh-Hant: 第 {steps} 步。各結果依序在第 {finished_at} 步完成。每一行比前一行晚一步進入，剛好遇上需要它的部分和。

  - title:
      en: A square of cells
      zh-Hans: 一个方阵
      zh-Hant: 一個方陣
    predict:
      en: Nine cells share the 27 multiply-adds of a 3 × 3 product. Are they done in 3 steps?
      zh-Hans: 九个单元分担 3 × 3 矩阵乘法的 27 次乘加。3 步能做完吗？
      zh-Hant: 九個單元分擔 3 × 3 矩陣乘法的 27 次乘加。3 步能做完嗎？
    link: "#/systolic?design=output-stationary&step=4"
    results:
      steps: 7
      busy_by_step: [1, 3, 6, 7, 6, 3, 1]
      utilisation: 42.9%
    why:
      en: They take {steps}. The work crosses the array as a diagonal wave, with {busy_by_step} cells busy, so the utilisation is {utilisation}.
      zh-Hans: 要 {steps} 步。计算像斜向的波一样扫过阵列，各步忙碌的单元数为 {busy_by_step}，利用率为 {utilisation}。
      zh-Hant: 要 {steps} 步。計算像斜向的波一樣掃過陣列，各步忙碌的單元數為 {busy_by_step}，使用率為 {utilisation}。

  - title:
      en: Keep it fed
      zh-Hans: 源源不断地输入
      zh-Hant: 源源不絕地輸入
    predict:
      en: Weights stay in 16 × 16 cells while 64 rows stream through. Is this larger array used better or worse?
      zh-Hans: 权重固定在 16 × 16 个单元中，64 行数据连续流过。这个更大的阵列，利用率更高还是更低？
      zh-Hant: 權重固定在 16 × 16 個單元中，64 列資料連續流過。這個更大的陣列，使用率更高還是更低？
    link: "#/systolic?example=batch&step=40"
    results:
      utilisation: 68.1%
      steps: 94
    why:
      en: Better, at {utilisation} over {steps} steps. Filling and draining are paid for once, as in any pipeline. That is why neural-network chips like large batches.
      zh-Hans: 更高，{steps} 步中利用率为 {utilisation}。与任何流水线一样，装入和排空只付出一次。所以神经网络芯片偏爱大批量。
      zh-Hant: 更高，{steps} 步中使用率為 {utilisation}。和任何管線一樣，填入和排空只付出一次。所以神經網路晶片偏好大批次。
terms:
  - term:
      en: systolic array
      zh-Hans: 脉动阵列
      zh-Hant: 脈動陣列
    meaning:
      en: Simple cells that compute and pass data to their neighbours in step.
      zh-Hans: 按统一节拍运算并向邻居传递数据的一组简单单元。
      zh-Hant: 依統一節拍運算並向鄰居傳遞資料的一組簡單單元。
  - term:
      en: utilisation
      zh-Hans: 利用率
      zh-Hant: 使用率
    meaning:
      en: The share of the time in which the units do useful work.
      zh-Hans: 各单元做有用工作的时间所占的比例。
      zh-Hant: 各單元做有用工作的時間所佔的比例。
  - term:
      en: data flow
      zh-Hans: 数据流动
      zh-Hant: 資料流動
    aliases: [output-stationary, weight-stationary]
    meaning:
      en: Which values stay in the cells of a systolic array, and which move through them.
      zh-Hans: 在脉动阵列中，哪些数留在单元里，哪些数从单元间流过。
      zh-Hant: 在脈動陣列中，哪些數留在單元裡，哪些數從單元間流過。
  - term:
      en: matrix product
      zh-Hans: 矩阵乘法
      zh-Hant: 矩陣乘法
    aliases: [matrix multiplication, matmul]
    meaning:
      en: "C = A × B, in which each entry is a row of A times a column of B: N³ multiply-adds for N × N matrices."
      zh-Hans: C = A × B，每个元素是 A 的一行与 B 的一列的点积；N × N 矩阵共需 N³ 次乘加。
      zh-Hant: C = A × B，每個元素是 A 的一列與 B 的一行的內積；N × N 矩陣共需 N³ 次乘加。
