"""BOJ 4963, 섬의 개수: count the islands on one map.

A cell is sea (0) or land (1), and land joins in eight directions.
"""
