// What a thread does as it ends: its cleanup handlers run, then the destructors of its thread_local
// objects, and then those of its keys.

void __runtime_at_finish(void* (*destructor)(void*));
long __runtime_own(long global);

struct __cleanup {
  void (*function)(void*);
  void* argument;
  __cleanup* next;
};

struct __thread_data {
  __cleanup* handlers;
  __cleanup* destructors;
  void (*destroy_keys)();
};

__thread_data __first_thread_data;

__thread_data* __own_data() { return (__thread_data*)__runtime_own((long)&__first_thread_data); }

void __pop_cleanup(int runs) {
  __cleanup* handler = __own_data()->handlers;
  __own_data()->handlers = handler->next;
  if (runs) handler->function(handler->argument);
}

// A destructor may construct another thread_local object.
void __destroy_thread_locals() {
  __thread_data* data = __own_data();
  while (__cleanup* latest = data->destructors) {
    data->destructors = latest->next;
    latest->function(latest->argument);
    free(latest);
  }
}

void* __end_thread(void* result) {
  __thread_data* data = __own_data();
  while (data->handlers)
    __pop_cleanup(1);
  __destroy_thread_locals();
  if (data->destroy_keys) data->destroy_keys();
  return result;
}

void __at_thread_exit(void (*function)(void*), void* object) {
  __thread_data* data = __own_data();
  __cleanup* added = (__cleanup*)malloc(sizeof(__cleanup));
  *added = {function, object, data->destructors};
  data->destructors = added;
  __runtime_at_finish(__end_thread);
  // The thread that calls exit destroys its objects before any static one goes.
  if (!__before_exit) atexit(__destroy_thread_locals);
  __before_exit = __destroy_thread_locals;
}
