/* One pass over JSON text before cJSON reads it, for what cJSON does not do. */
#ifndef PM_MAP_JSON_SCAN_H
#define PM_MAP_JSON_SCAN_H

#include "reader.h"

typedef struct {
    uint32_t line, data_line; /* of its opening brace, and of its member "data" */
} json_place;

/* Checks the nesting, and blanks comments and trailing commas. A flat array named "data" becomes a
 * string, since cJSON would take 64 bytes for each cell. `places` gets one for each object, in the
 * order in which they open. */
bool pm__scan_json(map_reader *reader, char *text, json_place **places, size_t *count);

#endif
