"""The shuffle audit: is a log of Klondike up-cards what a fair dealer would give?"""
