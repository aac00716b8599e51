"""RACK-O compiled: the rules and bots again, for playing very many deals."""
