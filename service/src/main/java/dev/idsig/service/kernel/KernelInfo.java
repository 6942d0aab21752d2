package dev.idsig.service.kernel;

import dev.idsig.Kernel;
import org.springframework.boot.actuate.info.Info;
import org.springframework.boot.actuate.info.InfoContributor;
import org.springframework.stereotype.Component;

/** Names the kernel in {@code /actuator/info}. */
@Component
class KernelInfo implements InfoContributor {
    @Override
    public void contribute(Info.Builder info) {
        info.withDetail("kernel", KernelCheck.name(Kernel.current()));
    }
}
