/* Saves in files: the only part of the core that calls on the system. */
#include "../store/calls.h"
#include "../store/error.h"
#include "../store/memory.h"

#include <errno.h>
#include <stdio.h>

/* C alone can neither wait for the disk nor, on Windows, rename over a file. Without the wait, a
 * power cut could leave the new name on bytes that never arrived. */
#if defined(_WIN32)
#include <fcntl.h>
#include <io.h>

/* Declared here, since windows.h would bring its macros into the one-file build. */
__declspec(dllimport) int __stdcall MoveFileExA(const char *, const char *, unsigned long);

static bool reach_disk(const char *path) {
    const int file = _open(path, _O_WRONLY);
    const bool reached = file >= 0 && _commit(file) == 0;
    if (file >= 0) _close(file);
    return reached;
}

static bool rename_over(const char *from, const char *to) {
    enum { REPLACE_EXISTING = 1, WRITE_THROUGH = 8 };
    errno = EACCES; /* the usual cause, and it sets none */
    return MoveFileExA(from, to, REPLACE_EXISTING | WRITE_THROUGH);
}

#else
#if defined(__unix__) || defined(__APPLE__)
#include <fcntl.h>
#include <unistd.h>

static bool reach_disk(const char *path) {
    const int file = open(path, O_WRONLY);
    /* EINVAL: this file system has no way to wait. */
    const bool reached = file >= 0 && (fsync(file) == 0 || errno == EINVAL);
    if (file >= 0) close(file);
    return reached;
}

#else

static bool reach_disk(const char *path) {
    return path != NULL;
}

#endif

static bool rename_over(const char *from, const char *to) {
    return rename(from, to) == 0;
}

#endif

/* The end of a long path says more than its start, and the cause must fit too. */
static bool blame_file(pm_world *world, pm_status status, const char *deed, const char *path,
                       const char *cause) {
    const size_t length = strlen(path), longest = 80;
    pm__fail(world, status, "cannot %s \"%s%s\": %s", deed, length > longest ? "..." : "",
             length > longest ? path + length - longest : path, cause);
    return false;
}

static bool write_whole(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file) return false;
    const bool written = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && written && reach_disk(path);
}

pm_status pm_save_file(pm_world *world, const char *path) {
    static const char suffix[] = ".pm-part";
    if (!world || !pm__check_outside_hooks(world, "pm_save_file") ||
        !pm__check_given(world, "path", path)) {
        return failure(world);
    }
    const size_t size = pm_save(world, NULL, 0), name_size = strlen(path) + sizeof suffix;
    char *bytes = size ? pm__allocate(world, (uint64_t)size + name_size) : NULL;
    if (!bytes) return failure(world);
    char *part = bytes + pm_save(world, bytes, size);
    (void)snprintf(part, name_size, "%s%s", path, suffix);
    const bool saved = write_whole(part, bytes, size) && rename_over(part, path);
    if (!saved) {
        blame_file(world, PM_ERR_FILE, "save", path, strerror(errno));
        (void)remove(part);
    }
    pm__free(world, bytes, size + name_size);
    return saved ? PM_OK : PM_ERR_FILE;
}

typedef struct {
    char *bytes;
    size_t size, capacity;
} file_bytes;

/* It stops early in a file that is no save, which may be endless. */
static bool read_whole(pm_world *world, FILE *file, file_bytes *read) {
    while (read->size == read->capacity && (!read->size || !memcmp(read->bytes, "PMSAVE", 6))) {
        const uint64_t capacity = read->capacity ? 2 * (uint64_t)read->capacity : 4096;
        char *bytes = pm__resize(world, read->bytes, read->capacity, capacity);
        if (!bytes) return false;
        *read = (file_bytes){bytes, read->size, (size_t)capacity};
        read->size += fread(bytes + read->size, 1, read->capacity - read->size, file);
    }
    if (ferror(file)) pm__fail(world, PM_ERR_FILE, "%s", strerror(errno));
    return !ferror(file);
}

pm_status pm_load_file(pm_world *world, const char *path) {
    if (!world || !pm__check_outside_hooks(world, "pm_load_file") ||
        !pm__check_given(world, "path", path)) {
        return failure(world);
    }
    FILE *file = fopen(path, "rb");
    if (!file) {
        blame_file(world, PM_ERR_FILE, "load", path, strerror(errno));
        return PM_ERR_FILE;
    }
    file_bytes read = {0};
    const bool loaded = read_whole(world, file, &read) && !pm_load(world, read.bytes, read.size);
    (void)fclose(file);
    pm__free(world, read.bytes, read.capacity);
    if (loaded) return PM_OK;
    const pm_error cause = world->error;
    blame_file(world, cause.status, "load", path, cause.message);
    return cause.status;
}
