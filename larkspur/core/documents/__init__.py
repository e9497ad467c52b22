"""PDFs for customers. The same content gives the same bytes, and no text is read as markup."""

from larkspur.core.documents.blocks import Block, facts, heading, note, small, table, text
from larkspur.core.documents.letterhead import render

PDF = "application/pdf"

__all__ = ["PDF", "Block", "facts", "heading", "note", "render", "small", "table", "text"]
