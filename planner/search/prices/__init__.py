"""Pricing every unit's options by playouts of whole plans."""
