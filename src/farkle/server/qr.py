"""QR codes for pages."""


def qr_image(url: str) -> str:
    """An SVG as a `data:` address."""
    import segno

    return str(segno.make_qr(url[:500], error="m").svg_data_uri(border=3, omitsize=True))
