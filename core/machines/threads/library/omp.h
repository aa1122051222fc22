// The parts of <omp.h> that only some programs need. The rest is in openmp.h. As with a gcc that
// cannot offload, the host is the only device, and threads are bound to no places.

int omp_in_final() { return __runtime_ask(10); }

int omp_get_team_num() { return __runtime_ask(11); }

int omp_get_num_teams() { return __runtime_ask(12) + 1; }

int omp_get_ancestor_thread_num(int level) { return __runtime_ancestor(level, 0); }

int omp_get_team_size(int level) { return __runtime_ancestor(level, 1); }

int omp_get_supported_active_levels() { return 255; }

int omp_get_cancellation() { return 0; }

int omp_get_max_task_priority() { return 0; }

void omp_set_num_teams(int teams) {
  if (teams >= 0) __omp_default_teams = teams;
}

int omp_get_max_teams() { return __omp_default_teams; }

void omp_set_teams_thread_limit(int limit) {
  if (limit >= 0) __omp_default_thread_limit = limit;
}

int omp_get_teams_thread_limit() { return __omp_default_thread_limit; }

enum omp_proc_bind_t {
  omp_proc_bind_false,
  omp_proc_bind_true,
  omp_proc_bind_primary,
  omp_proc_bind_master = omp_proc_bind_primary,
  omp_proc_bind_close,
  omp_proc_bind_spread
};

omp_proc_bind_t omp_get_proc_bind() { return omp_proc_bind_false; }

int omp_get_num_places() { return 0; }

int omp_get_place_num() { return -1; }

int omp_get_place_num_procs(int) { return 0; }

int omp_get_partition_num_places() { return 0; }

enum omp_sync_hint_t {
  omp_sync_hint_none = 0,
  omp_sync_hint_uncontended = 1,
  omp_sync_hint_contended = 2,
  omp_sync_hint_nonspeculative = 4,
  omp_sync_hint_speculative = 8
};

int __omp_default_device;

int omp_get_num_devices() { return 0; }

int omp_get_initial_device() { return 0; }

int omp_get_device_num() { return 0; }

int omp_is_initial_device() { return 1; }

int omp_get_default_device() { return __omp_default_device; }

void omp_set_default_device(int device) { __omp_default_device = device < 0 ? 0 : device; }

void* omp_target_alloc(size_t size, int device) { return device == 0 ? malloc(size) : NULL; }

void omp_target_free(void* memory, int device) {
  if (device == 0) free(memory);
}

int omp_target_is_present(const void* memory, int device) { return !memory || device == 0; }

int omp_target_memcpy(void* to, const void* from, size_t size, size_t to_offset, size_t from_offset,
                      int to_device, int from_device) {
  if (to_device != 0 || from_device != 0) return EINVAL;
  memcpy((char*)to + to_offset, (const char*)from + from_offset, size);
  return 0;
}
