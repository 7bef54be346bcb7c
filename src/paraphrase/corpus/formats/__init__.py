"""One reader per file format, each giving a `Table` of rows."""
