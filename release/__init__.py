"""Builds the wheels and the apps, and tests the Windows build. release.mk is the way in."""
