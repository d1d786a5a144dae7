#include "lab/compiler.hpp"

namespace shoal::lab {

bool compile_next_load(Mailbox& mailbox, const Send& send) {
    const std::optional<Request> load = mailbox.next_load();
    if (!load) return false;
    try {
        mailbox.answer_load(Model::from_source(load->source, load->name));
    } catch (const std::exception& mistakes) {
        send({mistakes_notice(load->run, load->source, mistakes)});
        mailbox.answer_load(std::nullopt);
    }
    return true;
}

}  // namespace shoal::lab
