"""Records scores.inc: what a real network says about each cell of a real photo.

Needs torch, timm and scikit-image. The model is timm/resnet18.a1_in1k (Ross Wightman, Apache-2.0),
with its classifier applied to each cell of its last feature map. The photo is scikit-image's
`coffee` (Rachel Michetti, CC0).
"""

from pathlib import Path

import skimage.data
import timm
import torch
from timm.data import ImageNetInfo

CLASSES = 21
ROWS, COLUMNS = 16, 24
PIXELS_PER_CELL = 16


def cell_logits() -> torch.Tensor:
    """The logits of all 1000 classes, as [ROWS, COLUMNS, 1000]."""
    # Dilation in place of the last stride gives a finer map of the same features.
    model = timm.create_model("resnet18.a1_in1k", pretrained=True, output_stride=PIXELS_PER_CELL)
    model.eval()
    photo = torch.from_numpy(skimage.data.coffee()).permute(2, 0, 1)[None] / 255
    size = (ROWS * PIXELS_PER_CELL, COLUMNS * PIXELS_PER_CELL)
    photo = torch.nn.functional.interpolate(photo, size, mode="bilinear", antialias=True)
    mean, std = (torch.tensor(model.pretrained_cfg[key])[:, None, None] for key in ("mean", "std"))
    with torch.no_grad():
        return model.fc(model.forward_features((photo - mean) / std)[0].permute(1, 2, 0))


def main() -> None:
    logits = cell_logits()
    kept = logits.mean((0, 1)).topk(CLASSES).indices
    logits = logits[..., kept]
    scale = logits.abs().max() / 127
    scores = (logits / scale).round().to(torch.int8)

    names = [ImageNetInfo().index_to_description(int(i)).split(",")[0] for i in kept]
    lines = [
        "// Written by record.py: int8 class scores from timm/resnet18.a1_in1k (Ross Wightman,",
        "// Apache-2.0) for the photo `coffee` of scikit-image (Rachel Michetti, CC0). These are",
        f"// the {CLASSES} classes with the best mean score. One step is {scale:.4f} logits.",
        f"constexpr int kRows = {ROWS}, kColumns = {COLUMNS}, kClasses = {CLASSES};",
        "const char* const kClassNames[kClasses] = {",
        *(f'    "{name}",' for name in names),
        "};",
        "const std::int8_t kScores[kRows * kColumns * kClasses] = {",
        *(",".join(map(str, cell)) + "," for cell in scores.flatten(0, 1).tolist()),
        "};",
    ]
    Path(__file__).with_name("scores.inc").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
