// Any bytes as a page's message to the lab. A refusal must make a notice that can be sent back.
#include "fuzz.hpp"
#include "lab/notices.hpp"
#include "lab/request.hpp"
#include "shoal/model.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace shoal;
    static const Model boids = Model::load("boids", {.reference = true});
    return test::try_input(data, size, [](std::string_view bytes) {
        try {
            const bool is_text = bytes.starts_with('{');
            const lab::Request request = is_text ? lab::parse_request(bytes) : lab::parse_map_request(bytes);
            const bool is_new = request.kind == lab::Request::Kind::load;
            const Model model =
                is_new ? Model::from_source(request.source, request.name, {.reference = true}) : boids;
            std::ignore = lab::model_notice(request.run, model, is_new, {.params = request.start.params}, {});
            std::ignore = model.resolve_params(request.start.params);
        } catch (const InputError& refusal) {
            std::ignore = lab::problem_notice(0, lab::ProblemKind::request, refusal);
        }
    });
}
