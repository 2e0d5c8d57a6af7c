// What Swift's Glibc module hides. The new names cannot clash with those of a later Glibc module.
#ifdef __linux__
int linux_current_core(void) __asm__("sched_getcpu");
int linux_get_affinity(int thread, unsigned long size, void *mask) __asm__("sched_getaffinity");
int linux_set_affinity(int thread, unsigned long size, const void *mask) __asm__("sched_setaffinity");
int linux_set_malloc_option(int option, int value) __asm__("mallopt");
#endif
