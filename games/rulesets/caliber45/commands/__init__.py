"""The commands of Caliber 45, declared once for reading, writing and forms."""
