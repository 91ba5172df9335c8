/* Starting and stopping the LaFortuna's parts. core/board.h declares the rest of what they do. */
#ifndef PERIPHERALS_H
#define PERIPHERALS_H

void lcd_start(void);
void lcd_show(void);

void backlight_start(void);

void controls_start(void);

void usb_start(void);
/* Answers the host and sends what is queued. Call it often: USB uses no interrupts. */
void usb_step(void);
void usb_stop(void);

#endif
