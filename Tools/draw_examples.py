"""Draws the example's snapshots. They are stand-ins: no simulator made them.

Needs Pillow and the Inter font (Debian: fonts-inter). Run `make examples`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw, ImageFont

EXAMPLES = Path(__file__).resolve().parent.parent / "Examples"
OVERSAMPLING = 6
# In points.
SCREEN = (390, 844)
CLEAR = "#00000000"
RED = "#e5372d"
GREEN = "#1f9d48"
INDIGO = "#5856d6"
# In points. Larger text is drawn heavier, as on iOS.
LARGEST_BODY_TEXT = 14.5
LARGEST_HEADLINE = 20
# Few colours keep the opaque images small.
PALETTE_SIZE = 96
PRODUCTS = {"Desk lamp": ("#f5a623", "$48"), "Wool throw": ("#e0719b", "$64"), "Tea pot": ("#30a7b8", "$32")}

Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Look:
    text_scale: float = 1
    is_dark: bool = False
    is_mirrored: bool = False

    @property
    def paper(self) -> str:
        return "#1c1c1e" if self.is_dark else "#ffffff"

    @property
    def ink(self) -> str:
        return "#f5f5f7" if self.is_dark else "#111114"

    def tone(self, color: str) -> str:
        return blend(color, "#ffffff", 0.3) if self.is_dark else color

    def wash(self, color: str, strength: float = 0.16) -> str:
        return blend(self.paper, color, strength * (1.6 if self.is_dark else 1))


NATIVE_BOOK_LOOKS = {
    "default": Look(),
    "xs": Look(0.8),
    "m": Look(0.93),
    "xl": Look(1.13),
    "xxxl": Look(1.4),
    "dark": Look(is_dark=True),
    "rtl": Look(is_mirrored=True),
}
LIGHT_AND_DARK = {"light": Look(), "dark": Look(is_dark=True)}


def blend(base: str, other: str, share: float) -> str:
    pairs = zip(ImageColor.getrgb(base), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(one + (two - one) * share):02x}" for one, two in pairs)


def weight_for(size: float) -> str:
    if size <= LARGEST_BODY_TEXT:
        return "Medium"
    return "SemiBold" if size <= LARGEST_HEADLINE else "Bold"


def font(size: float, weight: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(f"Inter-{weight}.otf", round(size * OVERSAMPLING))


class Canvas:
    """Draws in points, larger than needed, so that edges are smooth once it is scaled down."""

    def __init__(self, width: float, height: float, background: str) -> None:
        self.size = (round(width), round(height))
        self.image = Image.new("RGBA", (self.size[0] * OVERSAMPLING, self.size[1] * OVERSAMPLING), background)
        self.pen = ImageDraw.Draw(self.image)

    def box(self, box: Box, radius: float, color: str) -> None:
        self.pen.rounded_rectangle([edge * OVERSAMPLING for edge in box], radius * OVERSAMPLING, fill=color)

    def dot(self, x: float, y: float, radius: float, color: str) -> None:
        self.pen.ellipse([edge * OVERSAMPLING for edge in (x - radius, y - radius, x + radius, y + radius)], color)

    def text(self, x: float, y: float, text: str, size: float, color: str, anchor: str = "lm") -> None:
        self.pen.text((x * OVERSAMPLING, y * OVERSAMPLING), text, color, font(size, weight_for(size)), anchor)

    def save(self, path: str, scale: int) -> None:
        target = EXAMPLES / path
        target.parent.mkdir(parents=True, exist_ok=True)
        small = self.image.resize((self.size[0] * scale, self.size[1] * scale), Image.Resampling.BOX)
        if small.getchannel("A").getextrema() == (255, 255):
            small = small.convert("RGB").quantize(PALETTE_SIZE, dither=Image.Dither.NONE)
        # UIKit records the screen's scale in the same way.
        small.save(target, optimize=True, dpi=(72 * scale, 72 * scale))


def pill(title: str, look: Look, size: float, radius: float, fill: str, ink: str) -> Canvas:
    size *= look.text_scale
    width = font(size, "SemiBold").getlength(title) / OVERSAMPLING + size + 22
    height = size + 14
    canvas = Canvas(width + 8, height + 8, CLEAR)
    canvas.box((4, 4, width + 4, height + 4), min(radius, height / 2), fill)
    middle = height / 2 + 4
    if look.is_mirrored:
        canvas.dot(width - 10, middle, size / 4, ink)
        canvas.text(width - size - 8, middle, title, size, ink, "rm")
    else:
        canvas.dot(18, middle, size / 4, ink)
        canvas.text(size + 16, middle, title, size, ink)
    return canvas


def tag(title: str, color: str) -> Callable[[Look], Canvas]:
    return lambda look: pill(title, look, 12, 20, look.wash(color), look.tone(color))


def button(title: str, is_enabled: bool) -> Callable[[Look], Canvas]:
    return lambda look: pill(
        title, look, 16, 8, INDIGO if is_enabled else look.wash("#8e8e93"), "#ffffff" if is_enabled else "#8e8e93"
    )


def product_picture(canvas: Canvas, box: Box, name: str, look: Look) -> None:
    color = PRODUCTS[name][0]
    left, top, right, bottom = box
    x = (left + right) / 2
    y = (top + bottom) / 2
    unit = (bottom - top) / 10
    canvas.box(box, 10, look.wash(color, 0.22))
    canvas.dot(x, y - unit * 0.8, unit * 2.4, color)
    canvas.box((x - unit * 2, y + unit * 2.2, x + unit * 2, y + unit * 3), unit * 0.4, blend(color, look.ink, 0.35))


def product_card(name: str, is_on_sale: bool, look: Look) -> Canvas:
    canvas = Canvas(156, 160, look.paper)
    product_picture(canvas, (8, 8, 148, 104), name, look)
    canvas.text(10, 122, name, 15, look.ink)
    canvas.text(10, 143, PRODUCTS[name][1], 14, look.tone(RED) if is_on_sale else "#8e8e93")
    return canvas


def centred_on_screen(component: Canvas, look: Look) -> Canvas:
    canvas = Canvas(*SCREEN, "#000000" if look.is_dark else "#f2f2f7")
    margins = [(screen - own) // 2 * OVERSAMPLING for screen, own in zip(canvas.size, component.size, strict=True)]
    canvas.image.paste(component.image, (margins[0], margins[1]))
    return canvas


def cart(names: list[str], look: Look) -> Canvas:
    canvas = Canvas(*SCREEN, "#000000" if look.is_dark else "#f2f2f7")
    canvas.text(36, 26, "9:41", 16, look.ink)
    canvas.text(18, 112, "Cart", 34, look.ink)
    canvas.box((128, 830, 262, 835), 2.5, look.ink)
    for row, name in enumerate(names):
        top = 152 + row * 104
        canvas.box((16, top, 374, top + 92), 14, look.paper)
        product_picture(canvas, (28, top + 12, 96, top + 80), name, look)
        canvas.text(112, top + 46, name, 17, look.ink)
        canvas.text(356, top + 46, PRODUCTS[name][1], 17, "#8e8e93", "rm")
    if names:
        canvas.box((16, 748, 374, 800), 14, INDIGO)
        canvas.text(195, 774, "Check out", 17, "#ffffff", "mm")
    else:
        canvas.dot(195, 380, 44, look.wash(INDIGO, 0.25))
        canvas.text(195, 456, "Your cart is empty", 19, "#8e8e93", "mm")
    return canvas


def bin_icon(color: str) -> Canvas:
    canvas = Canvas(32, 32, CLEAR)
    canvas.box((13, 4, 19, 8), 1.5, color)
    canvas.box((6, 7, 26, 10), 1.5, color)
    canvas.box((8.5, 12, 23.5, 28), 3, color)
    return canvas


def main() -> None:
    for asset, color in {"cart_row_bin": RED, "bin": "#8e8e93"}.items():
        bin_icon(color).save(f"Shop/Assets.xcassets/{asset}.imageset/bin@3x.png", 3)
    function_stories = {
        "TagTests/test_SoldOut": tag("Sold out", RED),
        "TagTests/test_New": tag("New", GREEN),
        "TagTests/test_Discount": tag("20% off", INDIGO),
        "BuyButtonTests/test_Ready": button("Add to cart", is_enabled=True),
        "BuyButtonTests/test_Disabled": button("Pick a size", is_enabled=False),
    }
    for name, draw in function_stories.items():
        for variant, look in NATIVE_BOOK_LOOKS.items():
            draw(look).save(f"ShopTests/ReferenceImages_64/ShopTests.{name}__{variant}@3x.png", 3)
    for variant, look in LIGHT_AND_DARK.items():
        product_card("Desk lamp", False, look).save(f"Shots/ProductCard/Regular--{variant}@2x.png", 2)
        product_card("Wool throw", True, look).save(f"Shots/ProductCard/On-sale--{variant}@2x.png", 2)
        for name, items in {"Three-items": list(PRODUCTS), "Empty": []}.items():
            cart(items, look).save(f"ShopTests/__Snapshots__/CartScreenTests/testCart.{name}-{variant}.png", 3)
    for number, look in enumerate(LIGHT_AND_DARK.values(), start=1):
        path = f"ShopTests/__Snapshots__/ProductCardTests/testTeaPot.{number}.png"
        centred_on_screen(product_card("Tea pot", False, look), look).save(path, 2)


if __name__ == "__main__":
    main()
