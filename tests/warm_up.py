"""Compile the engine into its cache by using it, so that parallel test processes need not each do so."""

import planner

if __name__ == "__main__":
    battle = planner.Battle(planner.load_scenario("first-contact"), record=True)
    battle.legal_orders()
    battle.odds("Daemon Prince", "Captain")
    battle.odds("Daemon Prince", "Captain", melee=True)
    planner.play_battle(battle.scenario, ["script", "random"])
    planner.play_battle(battle.scenario, ["hybrid", "planner"], limit=planner.Limit(iterations=2))
    planner.play_battle(battle.scenario, ["expectiminimax", "portfolio"], limit=planner.Limit(iterations=2))
    planner.rehearse(battle, planner.plan_turn(battle, seconds=60).orders)
