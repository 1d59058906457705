#include "tiled_text.h"

static const void *read_listed(void *user, const char *path, size_t *size) {
    static char text[1 << 16];
    const char *const *files = *(const char *const **)user;
    while (*files && strcmp(*files, path) != 0) files += 2;
    if (!*files) return NULL;
    *size = strlen(files[1]);
    assert_true(*size <= sizeof text);
    for (size_t i = 0; i < *size; i++) text[i] = (char)(files[1][i] == '`' ? '"' : files[1][i]);
    return text;
}

pm_map *load_files(const char *const *files, pm_error *error) {
    const char *path = files[0];
    return pm_map_load(path, &(pm_map_load_def){.read_file = read_listed, .user = (void *)&files},
                       error);
}

pm_map *map_from_files(const char *const *files) {
    pm_error error;
    pm_map *map = load_files(files, &error);
    if (!map) fail_msg("%s\nin: %s", error.message, files[1]);
    return map;
}
