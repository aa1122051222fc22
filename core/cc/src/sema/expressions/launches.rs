//! Kernel launches: `kernel<<<grid, block, bytes, stream>>>(arguments)`.

use crate::ast::{self, Node};
use crate::ir::Side;
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::operand::Operand;
use crate::tree::{Call, Callee, Expr, ExprKind};
use crate::types::Basic;
use lockstep_protocol::msg;

impl Sema<'_> {
    pub(super) fn launch(
        &mut self,
        kernel: &ast::Expr,
        sizes: &[Node],
        written: &[Node],
    ) -> Fallible<Expr> {
        if self.body.side != Side::Host {
            return Err(self.unsupported("device-launch"));
        }
        if !(2..=4).contains(&sizes.len()) {
            return Err(self.error(msg!("cc.launch-sizes", given = sizes.len())));
        }
        let kernel = self.expression(kernel);
        let sizes = self.operands(sizes);
        let arguments = self.operands(written);
        let call = Box::new(self.kernel_call(kernel?, arguments?)?);
        let mut sizes = sizes?.into_iter();
        let (Some(grid), Some(block)) = (sizes.next(), sizes.next()) else {
            return Err(Failed);
        };
        let shared = match sizes.next() {
            Some(bytes) => self.convert(bytes, Basic::ULong.into())?,
            None => self.number(Basic::ULong, 0),
        };
        let launch = self.with_axes(grid, &mut |this, grid| {
            this.with_axes(block.clone(), &mut |this, block| {
                let sizes = [grid.clone(), block, vec![shared.clone()]].concat();
                Ok(this.void(ExprKind::Launch {
                    sizes,
                    call: call.clone(),
                }))
            })
        })?;
        let Some(stream) = sizes.next() else {
            return Ok(launch);
        };
        let ty = self.library_type("cudaStream_t")?;
        let stream = self.convert(stream, ty)?;
        self.sequence(stream, launch)
    }

    /// Makes a `dim3` of a size, for an expression that needs its three numbers.
    fn with_axes(
        &mut self,
        size: Operand,
        body: &mut dyn FnMut(&mut Self, Vec<Expr>) -> Fallible<Expr>,
    ) -> Fallible<Expr> {
        let dim3 = self.library_type("dim3")?;
        let value = self.convert(size, dim3)?;
        self.with_value(value, &mut |this, place| {
            let axes = [0, 4, 8]
                .map(|offset| this.read(this.part_of(place.clone(), offset, Basic::UInt.into())));
            body(this, axes.into())
        })
    }

    fn kernel_call(&mut self, kernel: Operand, arguments: Vec<Operand>) -> Fallible<Call> {
        let Operand::Functions(overloads) = kernel else {
            let kernel = self.value_of(kernel)?;
            let (pointer, signature) = self.callee_pointer(kernel)?;
            let arguments = self.pass_all("(*)", &signature, arguments)?;
            return Ok(Call {
                callee: Callee::Pointer(pointer),
                arguments,
                in_order: 0,
            });
        };
        let callable = self.select(&overloads, &arguments)?.callable;
        if self[callable].side != Side::Kernel {
            return Err(self.error(msg!("cc.not-kernel", name = &*overloads.name)));
        }
        let arguments = self.pass_arguments(callable, arguments)?;
        Ok(Call {
            callee: Callee::Function(self.use_function(callable)?),
            arguments,
            in_order: 0,
        })
    }
}
