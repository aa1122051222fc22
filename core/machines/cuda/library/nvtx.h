// NVTX's marks and ranges. They do nothing, as when no profiler is attached.

typedef unsigned long nvtxRangeId_t;

enum { NVTX_NO_PUSH_POP_TRACKING = -2 };

int nvtxRangePushA(const char*) { return NVTX_NO_PUSH_POP_TRACKING; }

int nvtxRangePush(const char* name) { return nvtxRangePushA(name); }

int nvtxRangePop() { return NVTX_NO_PUSH_POP_TRACKING; }

nvtxRangeId_t nvtxRangeStartA(const char*) { return 0; }

nvtxRangeId_t nvtxRangeStart(const char*) { return 0; }

void nvtxRangeEnd(nvtxRangeId_t) {}

void nvtxMarkA(const char*) {}

void nvtxMark(const char*) {}

void nvtxNameOsThreadA(unsigned, const char*) {}
