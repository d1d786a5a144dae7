// Messages are CBOR, which keeps each value's type and bits.
#include "sweep/messages.hpp"

#include <nlohmann/json.hpp>

namespace shoal::sweep {
namespace {

using Message = nlohmann::json;

std::string bytes_of(const Message& message) {
    std::string bytes;
    Message::to_cbor(message, bytes);
    return bytes;
}

ParamValue param_value_in(const Message& value) {
    if (value.is_boolean()) return value.get<bool>();
    if (value.is_string()) return value.get<std::string>();
    return value.get<double>();
}

}  // namespace

Job job_of(const Design& design) {
    return {design.model.source(), design.options.seed, design.points, design.file_hashes()};
}

std::string pack(const Job& job) {
    Message message = {{"model", job.model_source}, {"seed", job.seed}, {"files", job.file_hashes}};
    Message& columns = message["points"] = Message::array();
    for (const auto& [name, values] : job.points.columns()) {
        columns.push_back({{"name", name}});
        Message& packed = columns.back()["values"];
        for (const ParamValue& value : values)
            std::visit([&](const auto& held) { packed.push_back(held); }, value);
    }
    return bytes_of(message);
}

Job unpack_job(const std::string& message) {
    const Message job = Message::from_cbor(message);
    std::vector<Varied> columns;
    for (const Message& packed : job.at("points")) {
        Varied& column = columns.emplace_back(Varied{packed.at("name")});
        for (const Message& value : packed.at("values")) column.values.push_back(param_value_in(value));
    }
    return {job.at("model"), job.at("seed"), Points(std::move(columns)), job.at("files")};
}

std::string pack(const Result& result) {
    return bytes_of({{"row", result.row}, {"series", result.series}});
}

Result unpack_result(const std::string& message) {
    const Message result = Message::from_cbor(message);
    return {result.at("row"), result.at("series")};
}

}  // namespace shoal::sweep
