"""Turning shapes, text and pictures into pixels. Only `renderer` and `offscreen` touch Arcade."""
