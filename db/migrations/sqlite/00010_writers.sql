-- This version lets PostgreSQL take commits from several servers at once. SQLite has one writer, and needs nothing.
SELECT 1;
