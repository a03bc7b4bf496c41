/* picture.h: a scene as PNG or PDF, through cairo. It looks as scene/svg.h writes it. */
#ifndef FERMATA_NATIVE_PICTURE_H
#define FERMATA_NATIVE_PICTURE_H

#include "scene/scene.h"

Status picture_write_png(PackedScene scene, Theme theme, Buffer *out);

/* One page, with a point for a pixel. Shapes and text stay vectors. */
Status picture_write_pdf(PackedScene scene, Theme theme, Buffer *out);

#endif
