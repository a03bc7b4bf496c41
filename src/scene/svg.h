/* svg.h: a scene as an SVG document. Text stays text, and can be selected and searched. */
#ifndef FERMATA_SCENE_SVG_H
#define FERMATA_SCENE_SVG_H

#include "scene/scene.h"

/* A line of text is centred on its y: the baseline is this many times the font's size below. */
#define BASELINE_DROP 0.36

Status svg_write(PackedScene scene, Theme theme, Buffer *out);

/* The item with its edges on whole pixels, and its lines through their middles, as figures draw
 * it: neighbours then meet without a seam. */
SceneItem figure_snap(SceneItem item);

#endif
