/** @file
 * Models, training statistics and structures as files, and tables of targets.
 *
 * A file holds exactly the bytes of the object's `*_encode` function. Saving is atomic, as
 * sst_output_open() describes, and "-" is standard input or output.
 */
#ifndef SPEECHSTRUCT_IO_STORE_H
#define SPEECHSTRUCT_IO_STORE_H

#include <speechstruct/model.h>
#include <speechstruct/scale.h>
#include <speechstruct/structure.h>
#include <speechstruct/trainer.h>

SST_BEGIN_DECLS

/** Reads a model saved by this or any earlier release. */
SST_API sst_status sst_model_load(sst_model **model, const char *path);

/** Writes a model. */
SST_API sst_status sst_model_save(const sst_model *model, const char *path);

/** Reads a trainer saved by this or any earlier release. */
SST_API sst_status sst_trainer_load(sst_trainer **trainer, const char *path);

/** Writes a trainer, between passes. */
SST_API sst_status sst_trainer_save(const sst_trainer *trainer, const char *path);

/** Reads statistics saved by this or any earlier release. */
SST_API sst_status sst_statistics_load(sst_statistics **statistics, const char *path);

/** Writes statistics. */
SST_API sst_status sst_statistics_save(const sst_statistics *statistics, const char *path);

/** Reads a structure saved by this or any earlier release. */
SST_API sst_status sst_structure_load(sst_structure **structure, const char *path);

/** Writes a structure. */
SST_API sst_status sst_structure_save(const sst_structure *structure, const char *path);

/** Reads a scale saved by this or any earlier release. */
SST_API sst_status sst_scale_load(sst_scale **scale, const char *path);

/** Writes a scale. */
SST_API sst_status sst_scale_save(const sst_scale *scale, const char *path);

/** Reads a table of targets, saved in any of the ways that speechstruct/io/mapping.h lists, for
 * sst_model_with_targets(). Its columns are `phone`, `f1`, `f2`, ... in hertz, and optionally
 * `rate1`, ... (or one `rate`) and `step_sd1`, ... An empty cell gives 0. `*targets` receives
 * `*count` rows and their names in one block, to be released with free(). */
SST_API sst_status sst_targets_read(sst_target **targets, size_t *count, const char *path);

SST_END_DECLS

#endif
