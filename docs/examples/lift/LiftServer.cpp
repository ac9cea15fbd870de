// Connects `ambit run` to the controller: one line of JSON in, one line out.
#include "Controller.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace {

using nlohmann::json;

json outputs;

void report(const char *name, const json &args = json::array()) {
  outputs.push_back({{"name", name}, {"args", args}});
}

lift::Controller newController() {
  return {{[](bool up) { report("drive", json::array({up ? "Up" : "Down"})); },
           [](int floor) { report("brake", json::array({floor})); }, [] { report("openDoors"); },
           [] { report("closeDoors"); }, [] { report("buzz"); }},
          lift::plantedBug()};
}

void apply(lift::Controller &controller, const json &input) {
  const json &name = input.at("name");
  if (name == "request")
    controller.request(input.at("args").at(0));
  else if (name == "obstruct")
    controller.obstruct();
  else if (name == "fireAlarm")
    controller.fireAlarm();
  else if (name == "allClear")
    controller.allClear();
  else
    throw std::invalid_argument("the adapter lacks " + name.dump());
}

json answer(std::optional<lift::Controller> &controller, const json &request) {
  outputs = json::array();
  if (request.contains("reset"))
    controller = newController();
  if (request.contains("set"))
    controller.value().weigh(request["set"].at("loadKg"));
  if (request.contains("wait_ms"))
    controller.value().tick(request["wait_ms"]);
  for (const json &input : request.value("input", json::array()))
    apply(controller.value(), input);
  const char *states[] = {"Idle", "Open", "Closing", "Moving", "Evacuating", "Evacuated"};
  return {{"output", outputs},
          {"states", json::array({states[static_cast<int>(controller.value().currentMode())]})}};
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): Ambit reports a crash as a failure.
int main() {
  std::ios::sync_with_stdio(false);
  std::optional<lift::Controller> controller;
  for (std::string line; std::getline(std::cin, line);) {
    json reply;
    try {
      reply = answer(controller, json::parse(line));
    } catch (const std::exception &error) {
      reply = {{"error", error.what()}};
    }
    // Without the flush, Ambit would wait for the reply in vain.
    std::cout << reply << '\n' << std::flush;
  }
}
