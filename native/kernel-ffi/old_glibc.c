/* Stand-ins for the functions of glibc that Rust's standard library would bind to a version above 2.14. See build.rs. */

long syscall(long number, ...);

/* glibc exports these only since 2.33. On x86-64 its struct stat64 is the kernel's, so they are plain system calls. */
enum { SYS_STAT = 4, SYS_FSTAT = 5 };

int __wrap_stat64(const char *path, void *status) { return (int)syscall(SYS_STAT, path, status); }

int __wrap_fstat64(int file, void *status) { return (int)syscall(SYS_FSTAT, (long)file, status); }

/* glibc 2.34 moved these into libc under a new version. The first version is the same function, and is still there. */
#define FIRST_VERSION(result, name, parameters, arguments)   \
    __asm__(".symver first_" #name "," #name "@GLIBC_2.2.5"); \
    result first_##name parameters;                          \
    result __wrap_##name parameters { return first_##name arguments; }

FIRST_VERSION(int, pthread_key_create, (unsigned *key, void (*destructor)(void *)), (key, destructor))
FIRST_VERSION(int, pthread_key_delete, (unsigned key), (key))
FIRST_VERSION(void *, pthread_getspecific, (unsigned key), (key))
FIRST_VERSION(int, pthread_setspecific, (unsigned key, const void *value), (key, value))
