topics:
  en: MMX, SSE and AVX, packed and saturating arithmetic
  zh-Hans: MMX、SSE 和 AVX，打包运算与饱和运算
  zh-Hant: MMX、SSE 與 AVX，緊縮運算與飽和運算
stops:
  - title:
      en: Brighter than white
      zh-Hans: 比白色更亮
      zh-Hant: 比白色更亮
    predict:
      en: A byte holds the pixel 200, and `paddusb` adds 70. What does it hold then? What would `paddb` leave?
      zh-Hans: 一个字节存着像素值 200，用 `paddusb` 加上 70，结果是多少？换成 `paddb` 呢？
      zh-Hant: 一個位元組存著像素值 200，用 `paddusb` 加上 70，結果是多少？換成 `paddb` 呢？
    link: "#/x86?step=5"
    program: |
      mov eax, 200
      movd xmm0, eax
      mov ebx, 70
      movd xmm1, ebx
      paddusb xmm0, xmm1
      movd edi, xmm0
    results:
      registers.rdi: 00000000000000ff
    why:
      en: The register ends as {registers.rdi} in hexadecimal, the most that a byte can hold. The sum saturates. Change the instruction to `paddb`, and it wraps round to nearly black.
      zh-Hans: 寄存器的十六进制值为 {registers.rdi}，即一个字节的最大值，这就是饱和。把指令改成 `paddb`，和会回绕，像素几乎变黑。
      zh-Hant: 暫存器的十六進位值為 {registers.rdi}，即一個位元組的最大值，這就是飽和。把指令改成 `paddb`，總和會繞回，像素幾乎變黑。

  - title:
      en: Wider registers
      zh-Hans: 更宽的寄存器
      zh-Hant: 更寬的暫存器
    predict:
      en: One loop adds 16-bit numbers in registers of 64, 128 and 256 bits. Counting instructions, what is each one’s speedup over the scalar loop?
      zh-Hans: 同一个循环分别用 64、128、256 位寄存器做 16 位加法。与标量循环相比，各自的加速比是多少？
      zh-Hant: 同一個迴圈分別用 64、128、256 位元的暫存器做 16 位元加法。與純量迴圈相比，各自的加速比是多少？
    link: "#/x86?example=widths&step=3078&tab=counts"
    results:
      functions.name=mmx.speedup: 3.99
      functions.name=sse2.speedup: 7.96
      functions.name=avx2.speedup: 15.76
    why:
      en: "{functions.name=mmx.speedup}, {functions.name=sse2.speedup} and {functions.name=avx2.speedup}. Each is just under its number of lanes, because the instructions outside the loop do not shrink."
      zh-Hans: 分别是 {functions.name=mmx.speedup}、{functions.name=sse2.speedup} 和 {functions.name=avx2.speedup}，都略小于通道数，因为循环之外的指令并没有减少。
      zh-Hant: 分別是 {functions.name=mmx.speedup}、{functions.name=sse2.speedup} 和 {functions.name=avx2.speedup}，都略小於通道數，因為迴圈之外的指令並沒有減少。

  - title:
      en: Alignment
      zh-Hans: 对齐
      zh-Hant: 對齊
    predict:
      en: "`movdqa` loads 16 bytes from 4 bytes into an aligned array. What happens?"
      zh-Hans: "`movdqa` 从一个已对齐数组的第 4 个字节处读取 16 字节，会怎样？"
      zh-Hant: "`movdqa` 從一個已對齊陣列的第 4 個位元組處讀取 16 個位元組，會怎樣？"
    link: "#/x86?example=alignment-bug&step=2"
    results:
      status: fault
      diagnostics.0.code: misaligned
      diagnostics.0.line: 4
    why:
      en: It faults at line {diagnostics.0.line}. The last letter promises an address that is a multiple of 16. Change it to `movdqu`, which takes any address.
      zh-Hans: 在第 {diagnostics.0.line} 行出错。指令末尾的 a 表示地址必须是 16 的倍数。改成 `movdqu` 就可以用任意地址。
      zh-Hant: 在第 {diagnostics.0.line} 行出錯。指令結尾的 a 表示位址必須是 16 的倍數。改成 `movdqu` 就能使用任意位址。
terms:
  - term:
      en: lane
      zh-Hans: 通道
      zh-Hant: 通道
    meaning:
      en: One element’s place in a SIMD register, or one thread’s in a warp.
      zh-Hans: SIMD 寄存器中一个元素的位置，或线程束中一个线程的位置。
      zh-Hant: SIMD 暫存器中一個元素的位置，或 warp 中一個執行緒的位置。
  - term:
      en: saturation
      zh-Hans: 饱和
      zh-Hant: 飽和
    aliases: [saturating arithmetic, 饱和运算]
    meaning:
      en: Stopping at the largest or smallest value instead of wrapping round.
      zh-Hans: 溢出时停在最大值或最小值，而不回绕。
      zh-Hant: 溢位時停在最大值或最小值，而不繞回。
  - term:
      en: alignment
      zh-Hans: 对齐
      zh-Hant: 對齊
    meaning:
      en: Placing data at an address that is a multiple of its size.
      zh-Hans: 把数据放在其大小整数倍的地址上。
      zh-Hant: 把資料放在其大小整數倍的位址上。
  - term:
      en: multimedia extensions
      zh-Hans: 多媒体扩展
      zh-Hant: 多媒體擴充指令
    aliases: [MMX, SSE, AVX]
    meaning:
      en: SIMD instructions added to an ordinary processor. On x86, MMX has 64-bit registers, SSE 128-bit and AVX 256-bit.
      zh-Hans: 加到普通处理器上的 SIMD 指令。在 x86 上，MMX、SSE、AVX 的寄存器分别为 64、128、256 位。
      zh-Hant: 加到一般處理器上的 SIMD 指令。在 x86 上，MMX、SSE、AVX 的暫存器分別為 64、128、256 位元。
  - term:
      en: packed arithmetic
      zh-Hans: 打包运算
      zh-Hant: 緊縮運算
    meaning:
      en: One operation on several small numbers that lie side by side in one register.
      zh-Hans: 对并排放在一个寄存器里的几个短数同时做同一种运算。
      zh-Hant: 對並排放在一個暫存器裡的幾個短數同時做同一種運算。
