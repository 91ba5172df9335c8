from lafortuna.device.picture import pygame


def layout_faults(canvas):
    """Text that is cut short, outside its box or the screen, or on top of other text."""
    faults, inks = [], [pygame.Rect(label.ink) for label in canvas.labels]
    for index, (label, ink) in enumerate(zip(canvas.labels, inks, strict=True)):
        # Capitals are what is centred in a box, so a descender may hang two pixels below it.
        room = pygame.Rect(label.box._replace(height=label.box.height + 2)).clip(canvas.box)
        if label.text.startswith("j"):  # its tail curls a pixel to the left
            room = room.union(room.move(-1, 0))
        if label.text.endswith("f"):  # and its hook a pixel to the right
            room = room.union(room.move(1, 0)).clip(canvas.box)
        if label.cut:
            faults.append(f"cut {label}")
        if not room.contains(ink):
            faults.append(f"outside {label}")
        if ink.collidelist(inks[:index]) >= 0:
            faults.append(f"overlap {label}")
    return faults
