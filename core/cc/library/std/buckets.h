// The buckets of a hash table, which grow and order their nodes as those of gcc's library do.
//
// All nodes are in one chain, in which those of a bucket are together. A bucket points to the node
// before its first. The first node of an empty bucket goes to the front of the chain.
#include <bits/searching.h>

namespace std {

// The numbers of buckets that a table may have. More would not fit in memory.
constexpr unsigned __bucket_counts[] = {
    2,        3,        5,        7,        11,       13,       17,       19,       23,
    29,       31,       37,       41,       43,       47,       53,       59,       61,
    67,       71,       73,       79,       83,       89,       97,       103,      109,
    113,      127,      137,      139,      149,      157,      167,      179,      193,
    199,      211,      227,      241,      257,      277,      293,      313,      337,
    359,      383,      409,      439,      467,      503,      541,      577,      619,
    661,      709,      761,      823,      887,      953,      1031,     1109,     1193,
    1289,     1381,     1493,     1613,     1741,     1879,     2029,     2179,     2357,
    2549,     2753,     2971,     3209,     3469,     3739,     4027,     4349,     4703,
    5087,     5503,     5953,     6427,     6949,     7517,     8123,     8783,     9497,
    10273,    11113,    12011,    12983,    14033,    15173,    16411,    17749,    19183,
    20753,    22447,    24281,    26267,    28411,    30727,    33223,    35933,    38873,
    42043,    45481,    49201,    53201,    57557,    62233,    67307,    72817,    78779,
    85229,    92203,    99733,    107897,   116731,   126271,   136607,   147793,   159871,
    172933,   187091,   202409,   218971,   236897,   256279,   277261,   299951,   324503,
    351061,   379787,   410857,   444487,   480881,   520241,   562841,   608903,   658753,
    712697,   771049,   834181,   902483,   976369,   1056323,  1142821,  1236397,  1337629,
    1447153,  1565659,  1693859,  1832561,  1982627,  2144977,  2320627,  2510653,  2716249,
    2938679,  3179303,  3439651,  3721303,  4026031,  4355707,  4712381,  5098259,  5515729,
    5967347,  6456007,  6984629,  7556579,  8175383,  8844859,  9569143,  10352717, 11200489,
    12117689, 13109983, 14183539, 15345007, 16601593, 17961079, 19431899, 21023161, 22744717,
    24607243, 26622317, 28802401, 31160981};

struct __hashed {
  static constexpr bool is_tree = false;
  __hashed* next;
  size_t code;
};

// The chain and its buckets, with no regard to keys.
struct __buckets {
  __hashed head = {};
  __hashed* only_bucket = nullptr;
  __hashed** table = &only_bucket;
  size_t bucket_count = 1, count = 0;
  // The table is looked at again when it is to hold more than this.
  size_t limit = 0;
  float max_load = 1;

  __buckets() {}

  __buckets(const __buckets&) = delete;

  ~__buckets() {
    if (table != &only_bucket) free(table);
  }

  __hashed*& bucket(const __hashed* node) { return table[node->code % bucket_count]; }

  void link_after(__hashed* before, __hashed* node) {
    node->next = before->next;
    before->next = node;
    if (node->next && &bucket(node->next) != &bucket(node)) bucket(node->next) = node;
  }

  void link(__hashed* node) {
    __hashed*& before = bucket(node);
    if (!before) before = &head;
    link_after(before, node);
  }

  void unlink(__hashed* node) {
    __hashed *before = bucket(node), *next = node->next;
    while (before->next != node)
      before = before->next;
    if (!next || &bucket(next) != &bucket(node)) {
      if (next) bucket(next) = before;
      if (bucket(node) == before) bucket(node) = nullptr;
    }
    before->next = next;
    count--;
  }

  void allocate(size_t n) {
    if (table != &only_bucket) free(table);
    only_bucket = nullptr;
    table = n == 1 ? &only_bucket : (__hashed**)calloc(n, sizeof *table);
    bucket_count = n;
  }

  // If keys may repeat, neighbours that share their new bucket stay in order.
  void spread(size_t n, bool keeps_runs) {
    __hashed *node = std::exchange(head.next, nullptr), *last = nullptr;
    allocate(n);
    while (node) {
      __hashed* next = node->next;
      if (keeps_runs && last && &bucket(last) == &bucket(node))
        link_after(last, node);
      else
        link(node);
      last = node;
      node = next;
    }
  }

  size_t needed_for(size_t elements) const { return ::ceil(elements / double(max_load)); }

  // Returns the first allowed size from `least` on, and sets the limit to suit it.
  size_t choose(size_t least) {
    if (least == 0) return 1;
    const unsigned* size =
        std::lower_bound(std::begin(__bucket_counts), std::end(__bucket_counts), least);
    if (size == std::end(__bucket_counts)) throw bad_alloc();
    limit = *size * double(max_load);
    return *size;
  }

  void make_room(size_t more, bool keeps_runs) {
    if (count + more <= limit) return;
    double least = std::max<size_t>(count + more, limit ? 0 : 11) / double(max_load);
    if (least >= bucket_count)
      spread(choose(std::max(size_t(least) + 1, 2 * bucket_count)), keeps_runs);
    else
      limit = bucket_count * double(max_load);
  }

  void swap(__buckets& other) {
    std::swap(head, other.head);
    std::swap(only_bucket, other.only_bucket);
    std::swap(table, other.table);
    std::swap(bucket_count, other.bucket_count);
    std::swap(count, other.count);
    std::swap(limit, other.limit);
    std::swap(max_load, other.max_load);
    settle();
    other.settle();
  }

  // Mends the pointers into the object itself, after it has moved.
  void settle() {
    if (bucket_count == 1) table = &only_bucket;
    if (head.next) bucket(head.next) = &head;
  }
};

} // namespace std
