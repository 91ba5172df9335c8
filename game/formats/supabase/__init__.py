"""Puzzles from a table in a Supabase project; docs/supabase.md is the manual."""

from .rows import read_table
from .table import SupabaseError, Table

__all__ = ["SupabaseError", "Table", "read_table"]
