"""The registry of boards. Each game has a folder here, loaded when its table is first opened."""

BOARDS = {
    "frustration": "frustration.board:FrustrationBoard",
    "chance": "chance.board:ChanceBoard",
    "clock": "clock.board:ClockBoard",
    "klondike-deal": "klondike_deal.board:InspectionBoard",
    "klondike": "klondike.board:KlondikeBoard",
    "racko": "racko.board:RackoBoard",
}
