/* folder.h: the formats whose results are a folder of JSON files. */
#ifndef BENCHDB_FORMATS_FOLDER_H
#define BENCHDB_FORMATS_FOLDER_H

#include "formats/document.h"

/* Gives the paths of all the files under the folder to the first format that finds results among them. */
bool read_folder(struct import *import, const char *path, struct error *err);
/* NULL on failure, which names the path. Release with json_object_put. */
struct json_object *read_json_file(struct import *import, const char *path, struct error *err);
/* The path of `name` in the folder that holds this file. The caller frees it. */
char *path_beside(const char *file, const char *name);

#endif
