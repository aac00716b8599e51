"""The registry of boards. Each game has a folder here, loaded when its table is first opened."""

BOARDS = {
    "frustration": "frustration:FrustrationBoard",
    "chance": "chance:ChanceBoard",
    "clock": "clock:ClockBoard",
    "klondike-deal": "inspection:InspectionBoard",
    "klondike": "klondike.board:KlondikeBoard",
    "racko": "racko.board:RackoBoard",
}
